#include "app/cli/command.h"

namespace hashlamp {

Command benchCommand()
{
    return {"bench"}; // UNBUILT
}

} // namespace hashlamp
