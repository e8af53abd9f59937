#pragma once

#include "core/base/result.h"

#include <QHostAddress>

namespace hashlamp {

/// An IP address for a server of ours. Blank and "localhost" mean loopback.
Result<QHostAddress> parseListenAddress(const QString& typed);

} // namespace hashlamp
