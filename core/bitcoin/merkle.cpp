#include "core/bitcoin/merkle.h"

#include <numeric>

namespace hashlamp {

Hash256 merkleParent(const Hash256& left, const Hash256& right)
{
    return sha256d(toBytes(left).append(toBytes(right)));
}

Hash256 merkleRootFromBranch(const Hash256& coinbaseId, std::span<const Hash256> branch)
{
    return std::accumulate(branch.begin(), branch.end(), coinbaseId, merkleParent);
}

std::vector<Hash256> coinbaseBranch(std::vector<Hash256> otherIds)
{
    std::vector<Hash256> branch;
    // Each level lacks its first entry, which depends on the coinbase.
    for (std::vector<Hash256> level = std::move(otherIds); !level.empty();) {
        branch.push_back(level.front());
        std::vector<Hash256> parents;
        for (std::size_t left = 1; left < level.size(); left += 2) {
            parents.push_back(merkleParent(level[left], level[std::min(left + 1, level.size() - 1)]));
        }
        level = std::move(parents);
    }
    return branch;
}

} // namespace hashlamp
