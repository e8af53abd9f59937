#include "core/bitcoin/target.h"

#include <boost/multiprecision/cpp_int.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hashlamp {
namespace {

using Wide = boost::multiprecision::uint512_t;

Target clampedTarget(const Wide& number)
{
    Hash256 bytes{};
    if ((number >> 256) != 0) {
        bytes.fill(0xff);
    } else {
        export_bits(number, bytes.begin(), 8, false);
    }
    return Target(bytes);
}

double approximate(const Hash256& number)
{
    return std::accumulate(number.rbegin(), number.rend(), 0.0,
                           [](double sum, std::uint8_t byte) { return sum * 256 + byte; });
}

} // namespace

std::optional<Target> Target::fromDifficulty(double difficulty)
{
    if (!std::isfinite(difficulty) || difficulty <= 0) {
        return std::nullopt;
    }
    // As mantissa * 2^(exponent - 53) the division is exact. Past the clamp the result saturates anyway.
    int exponent = 0;
    const double fraction = std::frexp(std::clamp(difficulty, 0x1p-40, 0x1p230), &exponent);
    const auto mantissa = static_cast<std::uint64_t>(std::ldexp(fraction, 53));
    return clampedTarget((Wide(0xffff) << (208 + 53 - exponent)) / mantissa);
}

std::optional<Target> Target::fromCompact(std::uint32_t bits)
{
    const unsigned length = bits >> 24;
    const bool negative = (bits & 0x800000) != 0;
    if (negative || length > 34) {
        return std::nullopt;
    }
    const Wide number = (Wide(bits & 0x7fffff) << (8 * length)) >> 24;
    if (number == 0 || (number >> 256) != 0) {
        return std::nullopt;
    }
    return clampedTarget(number);
}

bool Target::isMetBy(const Hash256& hash) const
{
    return !std::lexicographical_compare(m_value.rbegin(), m_value.rend(), hash.rbegin(), hash.rend());
}

double Target::difficulty() const
{
    return difficultyOf(m_value);
}

double Target::expectedHashes() const
{
    return 0x1p256 / (approximate(m_value) + 1);
}

double difficultyOf(const Hash256& hash)
{
    return 0xffffp208 / std::max(approximate(hash), 1.0);
}

} // namespace hashlamp
