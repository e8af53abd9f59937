#include "core/cpu/paths/sha_hasher.h"

namespace hashlamp::cpu {
namespace {
struct ThisFile;
}

constinit const SearchLoops shaLoops = loopsOf<Interleaved<ShaHasher<ThisFile>>>;

} // namespace hashlamp::cpu
