#include "app/cli/command.h"

namespace hashlamp {

Command devicesCommand()
{
    return {"devices"}; // UNBUILT
}

} // namespace hashlamp
