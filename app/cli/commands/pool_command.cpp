#include "app/cli/command.h"

namespace hashlamp {

Command poolCommand()
{
    return {"pool"}; // UNBUILT
}

} // namespace hashlamp
