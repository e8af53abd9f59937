#include "core/bitcoin/base58.h"

#include "core/bitcoin/hash.h"

#include <QObject>

#include <algorithm>
#include <vector>

namespace hashlamp {
namespace {

constexpr QStringView base58Alphabet = u"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";
constexpr qsizetype base58ChecksumSize = 4;

/// Rewrites a big-endian number in another base. Each leading zero stays one leading zero.
QByteArray changeBase(const QByteArray& digits, unsigned from, unsigned to)
{
    std::vector<char> lowestFirst;
    for (const char digit : digits) {
        unsigned carry = static_cast<std::uint8_t>(digit);
        for (char& place : lowestFirst) {
            carry += static_cast<std::uint8_t>(place) * from;
            place = static_cast<char>(carry % to);
            carry /= to;
        }
        for (; carry != 0; carry /= to) {
            lowestFirst.push_back(static_cast<char>(carry % to));
        }
    }
    const auto* firstDigit =
        std::find_if(digits.begin(), digits.end(), [](char digit) { return digit != 0; });
    QByteArray result(firstDigit - digits.begin(), '\0');
    std::copy(lowestFirst.rbegin(), lowestFirst.rend(), std::back_inserter(result));
    return result;
}

QByteArray base58Checksum(const QByteArray& payload)
{
    return toBytes(sha256d(payload)).first(base58ChecksumSize);
}

} // namespace

QString encodeBase58Check(const QByteArray& payload)
{
    QString text;
    for (const char digit : changeBase(payload + base58Checksum(payload), 256, 58)) {
        text += base58Alphabet[digit];
    }
    return text;
}

Result<QByteArray> decodeBase58Check(QStringView text)
{
    QByteArray digits;
    for (const QChar character : text) {
        const qsizetype digit = base58Alphabet.indexOf(character);
        if (digit < 0) {
            return Error{QObject::tr("The address has '%1' at position %2. This kind of address never has 0, "
                                     "O, I or l.")
                             .arg(character, QString::number(digits.size() + 1))};
        }
        digits += static_cast<char>(digit);
    }
    const QByteArray bytes = changeBase(digits, 58, 256);
    if (bytes.size() <= base58ChecksumSize) {
        return Error{QObject::tr("This is too short to be an address.")};
    }
    const QByteArray payload = bytes.chopped(base58ChecksumSize);
    if (!bytes.endsWith(base58Checksum(payload))) {
        return Error{QObject::tr("The address fails its checksum: a character is wrong, missing or in the "
                                 "wrong case. Copy it from your wallet again.")};
    }
    return payload;
}

} // namespace hashlamp
