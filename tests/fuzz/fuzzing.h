#pragma once

#include <QByteArray>

#include <cstdint>

namespace hashlamp::fuzz {

/// A property that every input must keep. libFuzzer saves the input that breaks one.
inline void require(bool holds, const char* property)
{
    if (!holds) {
        qFatal("Broken property: %s", property);
    }
}

inline QByteArray inputBytes(const std::uint8_t* data, std::size_t size)
{
    return {reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)};
}

} // namespace hashlamp::fuzz
