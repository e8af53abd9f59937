#pragma once

#include "core/bitcoin/hash.h"

#include <optional>

namespace hashlamp {

/// The 256-bit number that a hash must not exceed.
class Target {
public:
    Target() = default;
    explicit Target(const Hash256& littleEndian) : m_value(littleEndian) {}

    /// Difficulty 1 is 0xffff * 2^208. Exact for any positive, finite number; nothing for any other.
    static std::optional<Target> fromDifficulty(double difficulty);

    /// A header's nBits. Nothing if it encodes zero, a negative number, or one past 256 bits.
    static std::optional<Target> fromCompact(std::uint32_t bits);

    bool isMetBy(const Hash256& hash) const;
    double difficulty() const;

    /// The hashes that it takes, on average, to meet it once.
    double expectedHashes() const;

    const Hash256& value() const { return m_value; }

    bool operator==(const Target&) const = default;

private:
    Hash256 m_value{};
};

/// The highest difficulty that this hash meets.
double difficultyOf(const Hash256& hash);

/// The hashes that one unit of difficulty stands for: 2^48 / 0xffff.
inline constexpr double hashesPerDifficulty = 0x1p48 / 0xffff;

} // namespace hashlamp
