#include "app/cli/command.h"

namespace hashlamp {

Command probeCommand()
{
    return {"probe"}; // UNBUILT
}

} // namespace hashlamp
