#include "core/bitcoin/hash.h"

#include "core/base/hex.h"

#include <QCryptographicHash>

#include <algorithm>
#include <bit>

namespace hashlamp {

Hash256 sha256d(QByteArrayView bytes)
{
    const QByteArray once = QCryptographicHash::hash(bytes, QCryptographicHash::Sha256);
    return toHash(QCryptographicHash::hash(once, QCryptographicHash::Sha256));
}

Hash256 toHash(QByteArrayView bytes)
{
    Hash256 hash{};
    Q_ASSERT(bytes.size() == std::ssize(hash));
    std::copy_n(bytes.begin(), hash.size(), hash.begin());
    return hash;
}

QByteArray toBytes(const Hash256& hash)
{
    return {reinterpret_cast<const char*>(hash.data()), std::ssize(hash)};
}

QString toDisplayHex(const Hash256& hash)
{
    Hash256 reversed{};
    std::reverse_copy(hash.begin(), hash.end(), reversed.begin());
    return toHex(toBytes(reversed));
}

Result<Hash256> parseDisplayHex(QStringView text)
{
    const auto bytes = parseHex(text, 32);
    if (!bytes) {
        return bytes.error();
    }
    Hash256 hash = toHash(*bytes);
    std::reverse(hash.begin(), hash.end());
    return hash;
}

int leadingZeroBits(const Hash256& hash)
{
    const auto first = std::find_if(hash.rbegin(), hash.rend(), [](std::uint8_t byte) { return byte != 0; });
    const int zeroBytes = static_cast<int>(first - hash.rbegin());
    return 8 * zeroBytes + (first == hash.rend() ? 0 : std::countl_zero(*first));
}

} // namespace hashlamp
