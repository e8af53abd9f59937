#include "core/base/hex.h"

#include <QObject>

#include <algorithm>
#include <optional>

namespace hashlamp {
namespace {

bool isHexDigit(QChar character)
{
    const char16_t code = character.unicode();
    return (code >= '0' && code <= '9') || (code >= 'a' && code <= 'f') || (code >= 'A' && code <= 'F');
}

std::optional<Error> findStrayCharacter(QStringView text)
{
    const auto* stray = std::find_if_not(text.begin(), text.end(), isHexDigit);
    if (stray == text.end()) {
        return std::nullopt;
    }
    const QString shown = stray->isPrint() ? QString(*stray) : QString::asprintf("U+%04X", stray->unicode());
    return Error{QObject::tr("has '%1' at position %2, which is not a hex digit")
                     .arg(shown, QString::number(stray - text.begin() + 1))};
}

} // namespace

Result<QByteArray> parseHex(QStringView text)
{
    if (auto stray = findStrayCharacter(text)) {
        return *stray;
    }
    if (text.size() % 2 != 0) {
        return Error{QObject::tr("has an odd number of hex digits (%1)").arg(text.size())};
    }
    return QByteArray::fromHex(text.toLatin1());
}

Result<QByteArray> parseHex(QStringView text, qsizetype byteCount)
{
    if (text.size() != byteCount * 2 && !findStrayCharacter(text)) {
        return Error{QObject::tr("has %1 hex digits, not %2").arg(text.size()).arg(byteCount * 2)};
    }
    return parseHex(text);
}

Result<std::uint32_t> parseHexWord(QStringView text)
{
    if (auto stray = findStrayCharacter(text)) {
        return *stray;
    }
    if (text.isEmpty() || text.size() > 8) {
        return Error{QObject::tr("has %1 hex digits, not 1 to 8").arg(text.size())};
    }
    return text.toUInt(nullptr, 16);
}

QString toHex(QByteArrayView bytes)
{
    return QString::fromLatin1(bytes.toByteArray().toHex());
}

QString toHexWord(std::uint32_t word)
{
    return QString::asprintf("%08x", word);
}

} // namespace hashlamp
