#pragma once

#include "core/base/result.h"

namespace hashlamp {

struct ProxyUrl {
    QString url; ///< As PoolConfig::proxyUrl holds it: with the user, without the password.
    QString password;
};

struct PoolUrl {
    QString url; ///< As PoolConfig::url holds it: without a user or a password.
    QString user;
    QString password;
    ProxyUrl proxy; ///< From cgminer's `socks5:host:port|url`; otherwise empty.
};

/// Takes a URL as people type it: with spaces around, in upper case, with a trailing slash or `user:pass@`.
/// No scheme means Stratum. An error never repeats a password.
Result<PoolUrl> parsePoolUrl(const QString& typed);

/// The same for a proxy, where no scheme means SOCKS5. Blank text gives an empty URL, which is no proxy.
Result<ProxyUrl> parseProxyUrl(const QString& typed);

} // namespace hashlamp
