#include "core/cpu/hash_path.h"

#include "core/cpu/planning.h"

#include <algorithm>
#include <chrono>

namespace hashlamp::cpu {
namespace {

/// Many short turns, of which the best counts: on a busy machine a few still run undisturbed.
HashPath fastestPath(const std::vector<HashPath>& paths, bool rolling)
{
    constexpr int turns = 8;
    constexpr Word hashesPerTurn = 2048;

    const SearchPlan plan = planSearch({.versions = std::vector<std::uint32_t>(rolling ? 32 : 1)});
    std::vector<double> bestRates(paths.size());
    std::vector<Hit> hits;
    for (int turn = 0; turn < turns; ++turn) {
        for (std::size_t index = 0; index < paths.size(); ++index) {
            const SearchLoop& loop = paths[index].loop(rolling);
            const Word passes = hashesPerTurn / (loop.width * plan.versionCount) + 1;
            hits.resize(passes * loop.width * plan.versionCount);
            loop.search(plan, 0, 1, hits.data()); // Brings the code into the caches.
            const auto start = std::chrono::steady_clock::now();
            loop.search(plan, 0, passes, hits.data());
            const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
            bestRates[index] = std::max(bestRates[index], static_cast<double>(hits.size()) / elapsed.count());
        }
    }
    return paths[std::max_element(bestRates.begin(), bestRates.end()) - bestRates.begin()];
}

} // namespace

std::vector<HashPath> availablePaths([[maybe_unused]] const Processor& processor)
{
    std::vector<HashPath> paths{{"portable", portableLoops}};
#if defined(HASHLAMP_X86_64)
    const auto addIf = [&paths](bool isSupported, const QString& name, const SearchLoops& loops) {
        if (isSupported) {
            paths.push_back({name, loops});
        }
    };
    addIf(processor.hasAvx2, "avx2", avx2Loops);
    addIf(processor.hasAvx512, "avx512", avx512Loops);
    addIf(processor.hasSha, "sha", shaLoops);
#endif
    return paths;
}

PathChoice fastestPaths(const std::vector<HashPath>& paths)
{
    return {fastestPath(paths, false), fastestPath(paths, true)};
}

} // namespace hashlamp::cpu
