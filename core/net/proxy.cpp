#include "core/net/proxy.h"

#include "core/work/pool_url.h"

#include <QUrl>

namespace hashlamp {

Result<QNetworkProxy> proxyFor(const PoolAccess& access)
{
    const Result<ProxyUrl> parsed = parseProxyUrl(access.config.proxyUrl);
    if (!parsed) {
        return parsed.error();
    }
    if (parsed->url.isEmpty()) {
        return QNetworkProxy(QNetworkProxy::NoProxy);
    }
    const QUrl url(parsed->url);
    QNetworkProxy proxy(url.scheme() == "http" ? QNetworkProxy::HttpProxy : QNetworkProxy::Socks5Proxy,
                        url.host(), static_cast<quint16>(url.port()), url.userName(),
                        access.secrets.proxyPassword);
    proxy.setCapabilities(proxy.capabilities() | QNetworkProxy::HostNameLookupCapability);
    return proxy;
}

} // namespace hashlamp
