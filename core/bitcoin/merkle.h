#pragma once

#include "core/bitcoin/hash.h"

#include <span>
#include <vector>

namespace hashlamp {

Hash256 merkleParent(const Hash256& left, const Hash256& right);

/// The coinbase is the first transaction, so each step of its branch is a right-hand sibling.
Hash256 merkleRootFromBranch(const Hash256& coinbaseId, std::span<const Hash256> branch);

/// The coinbase's branch in a block whose other transactions have these ids.
std::vector<Hash256> coinbaseBranch(std::vector<Hash256> otherIds);

} // namespace hashlamp
