#include "opencl/system/system_facts.h"

namespace hashlamp {

std::optional<GpuVendor> gpuVendorOf(qint64 pciVendorId)
{
    for (const GpuVendor vendor : {GpuVendor::Amd, GpuVendor::Nvidia, GpuVendor::Intel}) {
        if (pciVendorId == static_cast<qint64>(vendor)) {
            return vendor;
        }
    }
    return std::nullopt;
}

QString vendorName(GpuVendor vendor)
{
    if (vendor == GpuVendor::Amd) {
        return "AMD";
    }
    return vendor == GpuVendor::Nvidia ? "NVIDIA" : "Intel";
}

} // namespace hashlamp
