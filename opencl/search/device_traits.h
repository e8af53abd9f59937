#pragma once

#include "opencl/search/variant.h"

#include <vector>

namespace hashlamp {

struct ClDevice;

/// What the choice of a kernel depends on.
struct DeviceTraits {
    bool isCpu = false;
    int computeUnits = 1;
    int maxGroupSize = 1;
    int preferredWidth = 1;
    bool hasAtomics = false;
    bool compilesAtLaunch = false; ///< Its binaries hold code that is never run, and cost a compilation.
    std::vector<int> widths;       ///< Rising.
    std::vector<KernelPath> paths; ///< Those it can compile, the likely fastest first.
};

DeviceTraits readTraits(const ClDevice& device);

/// Names the hardware and its driver. What was compiled or measured holds only while this stays the same.
QString driverIdentity(const ClDevice& device);

} // namespace hashlamp
