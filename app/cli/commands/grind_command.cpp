#include "app/cli/command.h"

namespace hashlamp {

Command grindCommand()
{
    return {"grind"}; // UNBUILT
}

} // namespace hashlamp
