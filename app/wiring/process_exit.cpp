#include "app/wiring/process_exit.h"

#include "core/base/detached_thread.h"

#include <cstdio>
#include <cstdlib>

namespace hashlamp {

int finishProcess(int status)
{
    if (!waitForDetachedThreads(std::chrono::milliseconds(500))) {
        std::fflush(nullptr);
        std::_Exit(status);
    }
    return status;
}

} // namespace hashlamp
