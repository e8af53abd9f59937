#include "opencl/search/launch_geometry.h"

#include <algorithm>

namespace hashlamp {
namespace {

/// Old NVIDIA cards count groups in 16 bits. PoCL compiles the kernel a second time for more items than that.
constexpr std::uint64_t sixteenBitGrid = 65534;

/// A short launch is still cut into this many groups a compute unit, so that all of them end together.
constexpr std::uint64_t wavesForBalance = 16;

std::uint64_t divideUp(std::uint64_t dividend, std::uint64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

} // namespace

LaunchGeometry::LaunchGeometry(const KernelVariant& variant, const DeviceTraits& traits)
    : m_width(variant.width), m_groupSize(variant.groupSize), m_passes(variant.passes),
      m_itemsPerWave(m_groupSize * traits.computeUnits),
      m_maxWaves(
          std::max<std::uint64_t>(sixteenBitGrid / (traits.isCpu ? m_itemsPerWave : traits.computeUnits), 1))
{
}

std::size_t LaunchGeometry::itemCount(std::uint64_t nonceCount) const
{
    if (nonceCount <= noncesPerWave()) {
        return divideUp(nonceCount, m_groupSize * m_width) * m_groupSize;
    }
    const std::uint64_t work = divideUp(nonceCount, noncesPerWave());
    const std::uint64_t passes = std::clamp<std::uint64_t>(work / wavesForBalance, 1, m_passes);
    return std::min(divideUp(work, passes), m_maxWaves) * m_itemsPerWave;
}

} // namespace hashlamp
