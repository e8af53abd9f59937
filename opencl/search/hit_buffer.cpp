#include "opencl/search/hit_buffer.h"

#include <algorithm>

namespace hashlamp {
namespace {

constexpr std::size_t flagsPerSlot = 64;

} // namespace

HitBuffer::HitBuffer(bool atomics)
    : m_atomics(atomics), m_words(atomics ? 1 + listCapacity : flagSlots * flagsPerSlot)
{
}

std::uint64_t HitBuffer::hashesThatFit(int zeroBits) const
{
    if (m_atomics) {
        return std::uint64_t{listCapacity / 2} << zeroBits;
    }
    // Consecutive numbers never share a slot. Beyond that, six hits in 128 slots collide one time in eight.
    return std::max<std::uint64_t>(flagSlots, std::uint64_t{6} << zeroBits);
}

HitBuffer::Contents HitBuffer::contents() const
{
    Contents contents = m_atomics ? listContents() : flagContents();
    std::ranges::sort(contents.numbers);
    contents.numbers.erase(std::unique(contents.numbers.begin(), contents.numbers.end()),
                           contents.numbers.end());
    return contents;
}

HitBuffer::Contents HitBuffer::listContents() const
{
    const std::uint32_t count = m_words.front();
    const auto first = m_words.begin() + 1;
    return {{first, first + std::min(count, listCapacity)}, count, count <= listCapacity};
}

HitBuffer::Contents HitBuffer::flagContents() const
{
    Contents contents;
    for (auto flags = m_words.begin(); flags != m_words.end(); flags += flagsPerSlot) {
        std::uint32_t zeros = 0;
        std::uint32_t ones = 0;
        for (int bit = 0; bit < 32; ++bit) {
            zeros |= flags[2 * bit] != 0 ? 1U << bit : 0;
            ones |= flags[2 * bit + 1] != 0 ? 1U << bit : 0;
        }
        if (zeros == ~ones) {
            contents.numbers.push_back(ones);
            contents.count += 1;
        } else if ((zeros | ones) != 0) {
            contents.complete = false;
            contents.count += 2;
        }
    }
    return contents;
}

} // namespace hashlamp
