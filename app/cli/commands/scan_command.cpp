#include "app/cli/command.h"

namespace hashlamp {

Command scanCommand()
{
    return {"scan"}; // UNBUILT
}

} // namespace hashlamp
