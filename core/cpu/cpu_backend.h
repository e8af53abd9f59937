#pragma once

#include "core/search/backend.h"

namespace hashlamp {

std::shared_ptr<Backend> makeCpuBackend();

} // namespace hashlamp
