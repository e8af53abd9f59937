#pragma once

#include "opencl/system/setup_check.h"

namespace hashlamp::test {

inline PlatformInfo gpuPlatform(GpuVendor vendor, const QString& chip = "0000:01:00.0")
{
    return {"opencl",
            vendorName(vendor),
            {},
            {{.id = "opencl:0:0",
              .name = vendorName(vendor) + " card",
              .kind = DeviceKind::Gpu,
              .chip = chip,
              .properties = {{.key = "CL_DEVICE_VENDOR_ID", .raw = static_cast<int>(vendor)}}}}};
}

inline PlatformInfo cpuPlatform()
{
    return {"opencl",
            "PoCL",
            {},
            {{.id = "opencl:1:0", .name = "Processor", .kind = DeviceKind::Cpu, .chip = hostChip}}};
}

inline Listing listingOf(const std::vector<PlatformInfo>& platforms)
{
    return {.loader = "OpenCL", .platforms = platforms};
}

} // namespace hashlamp::test
