#include "core/bitcoin/sha256.h"

#include <QtEndian>

#include <algorithm>

namespace hashlamp::sha256 {

std::array<std::uint32_t, 64> expandSchedule(const Block& block)
{
    std::array<std::uint32_t, 64> w{};
    std::copy(block.begin(), block.end(), w.begin());
    for (std::size_t i = block.size(); i < w.size(); ++i) {
        w[i] = smallSigma1(w[i - 2]) + w[i - 7] + smallSigma0(w[i - 15]) + w[i - 16];
    }
    return w;
}

State compress(const State& state, const Block& block)
{
    const auto schedule = expandSchedule(block);
    State working = state;
    for (std::size_t i = 0; i < schedule.size(); ++i) {
        working = round(working, i, schedule[i]);
    }
    std::transform(working.begin(), working.end(), state.begin(), working.begin(), std::plus());
    return working;
}

State midstate(const BlockHeader& header)
{
    Block block{};
    qFromBigEndian<std::uint32_t>(header.toBytes().constData(), 16, block.data());
    return compress(initialState, block);
}

Block secondBlock(const BlockHeader& header)
{
    Block block{};
    qFromBigEndian<std::uint32_t>(header.toBytes().constData() + 64, 4, block.data());
    block[4] = 0x80000000;
    block[15] = BlockHeader::size * 8;
    return block;
}

} // namespace hashlamp::sha256
