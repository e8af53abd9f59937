#include "core/bitcoin/header.h"

#include "core/base/hex.h"

#include <QtEndian>

#include <algorithm>

namespace hashlamp {

BlockHeader BlockHeader::fromBytes(QByteArrayView bytes)
{
    Q_ASSERT(bytes.size() == size);
    const auto word = [bytes](int offset) { return qFromLittleEndian<std::uint32_t>(bytes.data() + offset); };
    return {word(0), toHash(bytes.sliced(4, 32)), toHash(bytes.sliced(36, 32)), word(68), word(72), word(76)};
}

Result<BlockHeader> BlockHeader::fromHex(QStringView text)
{
    const auto bytes = parseHex(text, size);
    if (!bytes) {
        return bytes.error();
    }
    return fromBytes(*bytes);
}

QByteArray BlockHeader::toBytes() const
{
    QByteArray bytes(size, Qt::Uninitialized);
    char* out = bytes.data();
    qToLittleEndian(version, out);
    std::copy(previousBlock.begin(), previousBlock.end(), out + 4);
    std::copy(merkleRoot.begin(), merkleRoot.end(), out + 36);
    qToLittleEndian(time, out + 68);
    qToLittleEndian(bits, out + 72);
    qToLittleEndian(nonce, out + 76);
    return bytes;
}

Hash256 BlockHeader::hash() const
{
    return sha256d(toBytes());
}

} // namespace hashlamp
