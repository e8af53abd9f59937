#pragma once

#include <QByteArray>

#include <algorithm>

namespace hashlamp {

/// Reverses each group of four bytes. getwork sends a header that way, and Stratum the previous block's hash.
inline QByteArray withWordsSwapped(QByteArray bytes)
{
    for (qsizetype start = 0; start + 4 <= bytes.size(); start += 4) {
        std::reverse(bytes.begin() + start, bytes.begin() + start + 4);
    }
    return bytes;
}

} // namespace hashlamp
