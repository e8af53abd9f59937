#pragma once

#include "core/work/work_source.h"

namespace hashlamp {

std::unique_ptr<WorkSource> makeStratumSource(const PoolAccess& access);

} // namespace hashlamp
