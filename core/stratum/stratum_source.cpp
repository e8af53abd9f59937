#include "core/stratum/stratum_source.h"

namespace hashlamp {

std::unique_ptr<WorkSource> makeStratumSource(const PoolAccess&)
{
    return nullptr; // UNBUILT
}

} // namespace hashlamp
