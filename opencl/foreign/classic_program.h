#pragma once

#include "core/search/search_options.h"
#include "opencl/foreign/kernel_file.h"
#include "opencl/runtime/cl_session.h"

namespace hashlamp {

/// A classic kernel's output is 15 nonces and then their count, which it raises without an atomic or a bound.
/// Work-items are therefore spread over many such slots.
inline constexpr std::size_t classicSlotWords = 16;
inline constexpr std::size_t classicSlotCount = 1024;

/// The user's kernel, unchanged, and a small kernel of ours that calls it.
///
/// A classic kernel counts through the nonce as SHA-256 reads it, with its bytes swapped, so that its range
/// is scattered over the header's nonces. The caller gives each work-item a `base` of its own, which puts the
/// range in order. Its arguments are the output, the first nonce, the number of work-items, whether to swap,
/// and then ClassicInterface::headerArguments().
struct ClassicProgram {
    ClProgram program;
    ClKernel kernel;
    int vectorWidth = 1;
    std::size_t workGroupSize = 1;
};

Result<ClassicProgram, Finding> buildClassicProgram(const ClSession& session, const KernelFile& file,
                                                    const SearchOptions& options);

} // namespace hashlamp
