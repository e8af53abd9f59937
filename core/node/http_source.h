#pragma once

#include "core/work/work_source.h"

namespace hashlamp {

std::unique_ptr<WorkSource> makeHttpSource(const PoolAccess& access);

} // namespace hashlamp
