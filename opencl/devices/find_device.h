#pragma once

#include "core/base/finding.h"
#include "core/base/result.h"

struct _cl_device_id;

namespace hashlamp {

/// This process's handle for "opencl:PLATFORM:DEVICE". It loads the drivers, so probeDevices() comes first.
Result<_cl_device_id*, Finding> findDevice(const QString& deviceId);

} // namespace hashlamp
