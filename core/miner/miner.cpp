#include "core/miner/miner.h"

namespace hashlamp {

Miner::~Miner() = default; // UNBUILT

} // namespace hashlamp
