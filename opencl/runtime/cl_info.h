#pragma once

#include "opencl/runtime/cl_api.h"

#include <QByteArray>

#include <algorithm>
#include <cstring>

namespace hashlamp {

/// The answer of any clGet...Info call: `queryInfo("clGetDeviceInfo", api.getDeviceInfo, device, name)`.
template <typename Function, typename... Subject>
ClResult<QByteArray> queryInfo(const char* call, Function function, Subject... subject)
{
    constexpr std::size_t largestAnswer = 1 << 26;
    std::size_t size = 0;
    if (auto failure = clStatus(call, function(subject..., 0, nullptr, &size))) {
        return *failure;
    }
    QByteArray bytes(static_cast<qsizetype>(std::min(size, largestAnswer)), '\0');
    if (size > 0) {
        if (auto failure = clStatus(call, function(subject..., bytes.size(), bytes.data(), nullptr))) {
            return *failure;
        }
    }
    return bytes;
}

/// Up to the first NUL and trimmed; empty if the query failed.
inline QString infoText(const ClResult<QByteArray>& info)
{
    return info ? QString::fromUtf8(info->constData()).trimmed() : QString();
}

/// The value, or an array's first; `fallback` if the query failed.
template <typename Value>
Value infoValue(const ClResult<QByteArray>& info, Value fallback = {})
{
    if (info && info->size() >= qsizetype{sizeof(Value)}) {
        std::memcpy(&fallback, info->constData(), sizeof(Value));
    }
    return fallback;
}

} // namespace hashlamp
