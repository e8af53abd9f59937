#include "opencl/foreign/classic_interface.h"

#include "core/bitcoin/sha256.h"

namespace hashlamp {
namespace {

using Arguments = std::vector<std::uint32_t>;

/// What the classic kernels expect to be computed for them, all for a nonce of zero.
struct HeaderTerms {
    explicit HeaderTerms(const BlockHeader& header)
    {
        using namespace sha256;
        BlockHeader withoutNonce = header;
        withoutNonce.nonce = 0;
        w = expandSchedule(secondBlock(withoutNonce));
        mid = midstate(header);

        const State state = round(round(round(mid, 0, w[0]), 1, w[1]), 2, w[2]);
        std::tie(a, b, c, std::ignore, e, f, g, std::ignore) = std::tuple_cat(state);
        const State next = round(state, 3, 0);
        nextA = next[0];
        nextE = next[4];
        w31Part = w[15] + smallSigma0(w[16]);
        w32Part = w[16] + smallSigma0(w[17]);
    }

    /// With the constant and the schedule word of the round in which `value` is h.
    std::uint32_t forRound(std::size_t index, std::uint32_t value = 0) const
    {
        return value + sha256::roundConstants[index] + w[index];
    }

    Arguments midstate8() const { return {mid.begin(), mid.end()}; }

    sha256::State mid;
    std::array<std::uint32_t, 64> w;
    std::uint32_t a, b, c, e, f, g; ///< After three rounds.
    std::uint32_t nextA, nextE;     ///< After the fourth.
    std::uint32_t w31Part, w32Part; ///< The terms of those words that lack the nonce.
};

Arguments joined(std::initializer_list<Arguments> parts)
{
    Arguments all;
    for (const Arguments& part : parts) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

Arguments poclbmArguments(const BlockHeader& header)
{
    const HeaderTerms t(header);
    return joined(
        {t.midstate8(),
         {t.e, t.f, t.a, t.b, t.c},
         {t.w[16], t.w[17], t.w[18], t.w[19], t.w31Part, t.w32Part},
         {t.forRound(4, t.g), t.forRound(5, t.f), t.forRound(6, t.e), t.forRound(16), t.forRound(17)},
         {t.nextA, t.nextE}});
}

Arguments phatkArguments(const BlockHeader& header)
{
    const HeaderTerms t(header);
    return joined({t.midstate8(),
                   {t.e, t.f, t.g, t.a, t.b, t.c},
                   {t.w[16], t.w[17], t.nextA, t.nextE, t.w[18], t.w[19], t.w31Part, t.w32Part}});
}

Arguments diabloArguments(const BlockHeader& header)
{
    const HeaderTerms t(header);
    return joined({{t.nextE, t.forRound(7, t.nextE), t.nextA},
                   {t.w[18], t.w[19], t.w[16], t.w[17], t.forRound(16), t.forRound(17), t.w31Part, t.w32Part},
                   {t.forRound(4, t.g), t.e, t.f, t.c, t.a, t.b, t.forRound(5, t.f), t.forRound(6, t.e)},
                   t.midstate8()});
}

/// The midstate is part of the second hash's first eight words. These add it to what each of their rounds
/// knows beforehand.
Arguments secondHashTerms(const sha256::State& mid)
{
    using namespace sha256;
    const State afterFirstRound = round(initialState, 0, mid[0]);
    Arguments terms{afterFirstRound[4], afterFirstRound[0]};
    for (std::size_t index = 1; index < mid.size(); ++index) {
        terms.push_back(mid[index] + roundConstants[index] + (index < 4 ? initialState[7 - index] : 0));
    }
    return terms;
}

Arguments diakgcnArguments(const BlockHeader& header)
{
    const HeaderTerms t(header);
    return joined(
        {{t.nextE, t.nextA, t.c, t.forRound(4, t.g), t.e, t.f, t.a, t.b},
         {t.forRound(5, t.f), t.forRound(6, t.e), t.forRound(7, t.nextE), t.forRound(16), t.forRound(17)},
         {t.w[18], t.w[19], t.w[16], t.w[17], t.w31Part, t.w32Part},
         t.midstate8(),
         secondHashTerms(t.mid)});
}

} // namespace

std::span<const ClassicInterface> classicInterfaces()
{
    using Stride = ClassicInterface::Stride;
    static constexpr ClassicInterface interfaces[] = {
        {"poclbm", 28, 13, Stride::GlobalId, poclbmArguments},
        {"phatk", 24, 14, Stride::GlobalIdTimesWidth, phatkArguments},
        {"diablo", 29, 0, Stride::GlobalId, diabloArguments},
        {"diakgcn", 38, 0, Stride::GlobalIdTimesWidth, diakgcnArguments}};
    return interfaces;
}

} // namespace hashlamp
