#include "core/net/socket_errors.h"

#include <QSslSocket>

namespace hashlamp {

QString describeSocketError(QAbstractSocket::SocketError error, const QString& server,
                            const QString& ownWords)
{
    switch (error) {
    case QAbstractSocket::ConnectionRefusedError:
        return QObject::tr("%1 refused the connection. Check the port, and that the server is running.")
            .arg(server);
    case QAbstractSocket::RemoteHostClosedError:
        return QObject::tr("%1 closed the connection.").arg(server);
    case QAbstractSocket::HostNotFoundError:
        return QObject::tr("The name in %1 was not found. Check its spelling, and that you are online.")
            .arg(server);
    case QAbstractSocket::SocketTimeoutError:
        return QObject::tr("%1 did not answer in time. Check the address, and any firewall.").arg(server);
    case QAbstractSocket::SslHandshakeFailedError:
        return QObject::tr("No TLS connection could be made with %1. Check that this port uses TLS. (%2)")
            .arg(server, ownWords);
    case QAbstractSocket::ProxyConnectionRefusedError:
        return QObject::tr("The proxy refused the connection. Check its port, and that it is running.");
    case QAbstractSocket::ProxyConnectionClosedError:
    case QAbstractSocket::ProxyProtocolError:
        return QObject::tr("The proxy did not connect to %1. Check whether it is a SOCKS5 or an HTTP proxy, "
                           "its user and password, and that it allows this port. (%2)")
            .arg(server, ownWords);
    case QAbstractSocket::ProxyConnectionTimeoutError:
        return QObject::tr("The proxy did not answer in time.");
    case QAbstractSocket::ProxyNotFoundError:
        return QObject::tr("The proxy's name was not found. Check its spelling.");
    case QAbstractSocket::ProxyAuthenticationRequiredError:
        return QObject::tr("The proxy refused the login. Check the proxy's user and password.");
    case QAbstractSocket::SslInternalError:
        if (!QSslSocket::supportsSsl()) {
            return QObject::tr("TLS is not available on this computer. Install OpenSSL 3.");
        }
        [[fallthrough]];
    default:
        return QObject::tr("The connection to %1 failed: %2").arg(server, ownWords);
    }
}

} // namespace hashlamp
