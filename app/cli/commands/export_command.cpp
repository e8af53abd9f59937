#include "app/cli/command.h"

namespace hashlamp {

Command exportCommand()
{
    return {"export"}; // UNBUILT
}

} // namespace hashlamp
