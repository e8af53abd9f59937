#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace hashlamp {

/// What a Bech32 (BIP 173) or Bech32m (BIP 350) address holds.
struct SegwitAddress {
    QString prefix; ///< In lower case: "bc", "tb" or "bcrt" for Bitcoin.
    int version = 0;
    QByteArray program;
};

QString encodeSegwit(const SegwitAddress& address);

/// Checks all that the two BIPs ask, except that the prefix is one of Bitcoin's.
Result<SegwitAddress> decodeSegwit(QStringView text);

} // namespace hashlamp
