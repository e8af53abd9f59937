#pragma once

#include "core/base/result.h"

#include <optional>
#include <span>

namespace hashlamp {

/// An OpenCL call that did not succeed.
struct ClFailure {
    QString call; ///< "clBuildProgram", or `loadLibraryCall`.
    int code = 0;
    QString log; ///< The compiler's or the dynamic linker's own words, if any.

    /// "clBuildProgram: CL_BUILD_PROGRAM_FAILURE (-11)", and the log on the lines after it.
    QString describe() const;
};

/// Stands for the call when the loader library itself cannot be opened.
inline constexpr auto loadLibraryCall = "load OpenCL library";

template <typename Value>
using ClResult = Result<Value, ClFailure>;

/// Nothing if all went well.
using ClStatus = std::optional<ClFailure>;

/// Nothing for CL_SUCCESS.
ClStatus clStatus(const char* call, int code);

struct ClError {
    int code;
    const char* name;
    const char* meaning; ///< Untranslated; clErrorMeaning() translates it.
};

/// Every error code of OpenCL 3.0 and its published extensions.
std::span<const ClError> clErrors();

/// "CL_OUT_OF_RESOURCES", or "unknown error".
QString clErrorName(int code);
QString clErrorMeaning(int code);

} // namespace hashlamp
