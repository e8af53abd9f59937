#include "app/cli/command.h"

namespace hashlamp {

Command kernelCommand()
{
    return {"kernel"}; // UNBUILT
}

} // namespace hashlamp
