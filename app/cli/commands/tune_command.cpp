#include "app/cli/command.h"

namespace hashlamp {

Command tuneCommand()
{
    return {"tune"}; // UNBUILT
}

} // namespace hashlamp
