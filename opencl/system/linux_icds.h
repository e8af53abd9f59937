#pragma once

#include "opencl/system/linux_tree.h"

namespace hashlamp {

/// Adds the entries that the loader will read, and the vendors' libraries that none of them names.
void readLinuxIcds(const LinuxTree& tree, SystemFacts& facts);

} // namespace hashlamp
