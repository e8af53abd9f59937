#pragma once

#include "core/bitcoin/header.h"

#include <span>
#include <vector>

namespace hashlamp {

/// How the host calls one of the classic kernels. Its arguments are numbers made from the header, with the
/// vector `base` among them, and last an output buffer.
struct ClassicInterface {
    /// What the kernel adds to `base` to get its nonces.
    enum class Stride { GlobalId, GlobalIdTimesWidth };

    const char* name;
    int argumentCount;
    int baseIndex;
    Stride stride;

    /// The arguments other than `base` and the buffer, in order.
    std::vector<std::uint32_t> (*headerArguments)(const BlockHeader& header);
};

/// poclbm, phatk, diablo and diakgcn.
std::span<const ClassicInterface> classicInterfaces();

} // namespace hashlamp
