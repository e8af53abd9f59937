#pragma once

#include "core/bitcoin/hash.h"

namespace hashlamp {

struct BlockHeader {
    static constexpr qsizetype size = 80;

    std::uint32_t version = 0;
    Hash256 previousBlock{};
    Hash256 merkleRoot{};
    std::uint32_t time = 0;
    std::uint32_t bits = 0;
    std::uint32_t nonce = 0;

    /// `bytes` must be 80 long, in wire order.
    static BlockHeader fromBytes(QByteArrayView bytes);
    static Result<BlockHeader> fromHex(QStringView text);

    QByteArray toBytes() const;
    Hash256 hash() const;

    bool operator==(const BlockHeader&) const = default;
};

} // namespace hashlamp
