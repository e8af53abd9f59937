#include "app/cli/command.h"

namespace hashlamp {

Command doctorCommand()
{
    return {"doctor"}; // UNBUILT
}

} // namespace hashlamp
