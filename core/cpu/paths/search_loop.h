#pragma once

#include "core/cpu/paths/search_plan.h"

#if defined(_MSC_VER) && !defined(__clang__)
#define HASHLAMP_INLINE __forceinline
#else
#define HASHLAMP_INLINE [[gnu::always_inline]] inline
#endif

/// The loops around a hasher, which takes `width` nonces through both hashes in `stepCount` steps: one for
/// each round of SHA-256. The steps are unrolled, so that those of several hashers can alternate.
///
/// A hasher has `Schedule`, which is what versions share; `expand()` to fill it; `start()` with a nonce or
/// with a schedule; `step<Index, Shared>()`; and `report()`.
namespace hashlamp::cpu {

inline constexpr int stepCount = 128;

/// What one pass of a hasher works on.
struct Pass {
    const SearchPlan& plan;
    const VersionPlan& version;
    Word versionIndex;
    Word firstNonce;
    Word offset;
};

template <int From, int To, bool Shared, typename Hasher>
HASHLAMP_INLINE void runSteps(Hasher& hasher, const Pass& pass, const typename Hasher::Schedule* schedule,
                              Hit*& hits)
{
    if constexpr (To - From == 1) {
        hasher.template step<From, Shared>(pass, schedule, hits);
    } else if constexpr (To > From) {
        runSteps<From, (From + To) / 2, Shared>(hasher, pass, schedule, hits);
        runSteps<(From + To) / 2, To, Shared>(hasher, pass, schedule, hits);
    }
}

template <typename Hasher>
Hit* searchFixed(const SearchPlan& __restrict plan, Word firstNonce, Word passes, Hit* hits)
{
    for (Word offset = 0; offset < passes * Hasher::width; offset += Hasher::width) {
        Hasher hasher;
        runSteps<0, stepCount, false>(hasher, {plan, plan.versions[0], 0, firstNonce, offset}, nullptr, hits);
    }
    return hits;
}

template <typename Hasher>
Hit* searchRolling(const SearchPlan& __restrict plan, Word firstNonce, Word passes, Hit* hits)
{
    for (Word offset = 0; offset < passes * Hasher::width; offset += Hasher::width) {
        typename Hasher::Schedule schedule;
        Hasher::expand(plan, firstNonce + offset, schedule);
        for (Word index = 0; index < plan.versionCount; ++index) {
            Hasher hasher;
            runSteps<0, stepCount, true>(hasher, {plan, plan.versions[index], index, firstNonce, offset},
                                         &schedule, hits);
        }
    }
    return hits;
}

template <typename Fixed, typename Rolling = Fixed>
inline constexpr SearchLoops loopsOf{{searchFixed<Fixed>, Fixed::width},
                                     {searchRolling<Rolling>, Rolling::width}};

/// Two hashers whose steps alternate, so that one runs while the other waits for a result.
template <typename First, typename Second = First>
class Interleaved {
public:
    static constexpr Word width = First::width + Second::width;

    struct Schedule {
        typename First::Schedule first;
        typename Second::Schedule second;
    };

    HASHLAMP_INLINE static void expand(const SearchPlan& plan, Word nonce, Schedule& schedule)
    {
        First::expand(plan, nonce, schedule.first);
        Second::expand(plan, nonce + First::width, schedule.second);
    }

    template <int Index, bool Shared>
    HASHLAMP_INLINE void step(const Pass& pass, const Schedule* schedule, Hit*& hits)
    {
        const Pass next{pass.plan, pass.version, pass.versionIndex, pass.firstNonce,
                        pass.offset + First::width};
        m_first.template step<Index, Shared>(pass, Shared ? &schedule->first : nullptr, hits);
        m_second.template step<Index, Shared>(next, Shared ? &schedule->second : nullptr, hits);
    }

private:
    First m_first;
    Second m_second;
};

} // namespace hashlamp::cpu
