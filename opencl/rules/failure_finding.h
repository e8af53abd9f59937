#pragma once

#include "core/base/finding.h"

namespace hashlamp {

struct ClFailure;

/// The cause and the remedy of a failed call, from its code and its build log.
Finding findingFor(const ClFailure& failure);

} // namespace hashlamp
