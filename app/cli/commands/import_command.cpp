#include "app/cli/command.h"

namespace hashlamp {

Command importCommand()
{
    return {"import"}; // UNBUILT
}

} // namespace hashlamp
