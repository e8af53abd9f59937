#include "opencl/backend/opencl_backend.h"

namespace hashlamp {

std::shared_ptr<Backend> makeOpenClBackend()
{
    return nullptr; // UNBUILT
}

} // namespace hashlamp
