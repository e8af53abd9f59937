#pragma once

#include <bit>
#include <cstdint>

namespace hashlamp {

/// The version bits that BIP 320 leaves to miners.
inline constexpr std::uint32_t generalPurposeVersionBits = 0x1fffe000;

constexpr std::uint64_t versionCount(std::uint32_t mask)
{
    return std::uint64_t{1} << std::popcount(mask);
}

/// `version` with the bits of `mask` replaced by those of `index`, lowest first.
constexpr std::uint32_t rolledVersion(std::uint32_t version, std::uint32_t mask, std::uint64_t index)
{
    version &= ~mask;
    for (; mask != 0; mask &= mask - 1, index >>= 1) {
        if ((index & 1) != 0) {
            version |= std::uint32_t{1} << std::countr_zero(mask);
        }
    }
    return version;
}

} // namespace hashlamp
