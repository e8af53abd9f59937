#include "core/cpu/cpu_backend.h"

namespace hashlamp {

std::shared_ptr<Backend> makeCpuBackend()
{
    return nullptr; // UNBUILT
}

} // namespace hashlamp
