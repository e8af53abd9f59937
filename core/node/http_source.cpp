#include "core/node/http_source.h"

namespace hashlamp {

std::unique_ptr<WorkSource> makeHttpSource(const PoolAccess&)
{
    return nullptr; // UNBUILT
}

} // namespace hashlamp
