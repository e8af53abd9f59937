#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <cstdint>

namespace hashlamp {

/// Unlike QByteArray::fromHex, refuses a stray character or half a byte. Errors read on from a subject:
/// "The header " + "has 158 hex digits, not 160".
Result<QByteArray> parseHex(QStringView text);
Result<QByteArray> parseHex(QStringView text, qsizetype byteCount);

/// One to eight hex digits, as a number.
Result<std::uint32_t> parseHexWord(QStringView text);

QString toHex(QByteArrayView bytes);

/// Always eight digits.
QString toHexWord(std::uint32_t word);

} // namespace hashlamp
