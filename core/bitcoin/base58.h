#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace hashlamp {

QString encodeBase58Check(const QByteArray& payload);

/// The payload, without its checksum. Takes quadratic time, so the caller limits the length.
Result<QByteArray> decodeBase58Check(QStringView text);

} // namespace hashlamp
