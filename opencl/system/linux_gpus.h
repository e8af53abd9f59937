#pragma once

#include "opencl/system/linux_tree.h"

namespace hashlamp {

/// The GPUs on the PCI bus, with what is wrong with their kernel drivers and device nodes.
std::vector<BusGpu> readLinuxGpus(const LinuxTree& tree);

} // namespace hashlamp
