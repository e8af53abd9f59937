#include "app/cli/command.h"

namespace hashlamp {

Command mineCommand()
{
    return {"mine"}; // UNBUILT
}

} // namespace hashlamp
