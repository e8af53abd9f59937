#pragma once

#include "opencl/search/device_traits.h"

#include <cstdint>

namespace hashlamp {

/// How a range of nonces is spread over a device's work items.
class LaunchGeometry {
public:
    LaunchGeometry(const KernelVariant& variant, const DeviceTraits& traits);

    /// The nonces that give each compute unit one pass of one group.
    std::uint64_t noncesPerWave() const { return m_itemsPerWave * m_width; }

    std::size_t groupSize() const { return m_groupSize; }

    /// The global size: whole groups, and whole waves once it is more than one.
    std::size_t itemCount(std::uint64_t nonceCount) const;

private:
    std::uint64_t m_width;
    std::uint64_t m_groupSize;
    std::uint64_t m_passes;
    std::uint64_t m_itemsPerWave;
    std::uint64_t m_maxWaves;
};

} // namespace hashlamp
