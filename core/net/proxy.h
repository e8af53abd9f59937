#pragma once

#include "core/base/result.h"
#include "core/work/pool_config.h"

#include <QNetworkProxy>

namespace hashlamp {

/// The pool's own proxy, which resolves the pool's name too; or NoProxy, whatever the system's setting.
/// On an error, do not connect: the user asked not to be seen directly.
Result<QNetworkProxy> proxyFor(const PoolAccess& access);

} // namespace hashlamp
