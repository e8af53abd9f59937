#include "core/practice/practice_source.h"

namespace hashlamp {

std::unique_ptr<WorkSource> makePracticeSource(const PoolAccess&)
{
    return nullptr; // UNBUILT
}

} // namespace hashlamp
