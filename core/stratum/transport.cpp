#include "core/stratum/transport.h"

#include "core/net/certificates.h"
#include "core/net/proxy.h"
#include "core/net/socket_errors.h"
#include "core/stratum/line_channel.h"
#include "core/stratum/stratum_limits.h"

#include <QSslSocket>

namespace hashlamp::stratum {

Transport::Transport(PoolAccess access, QUrl server, QObject* parent)
    : QObject(parent), m_access(std::move(access)), m_server(std::move(server))
{
}

void Transport::open()
{
    const Result<QNetworkProxy> proxy = proxyFor(m_access);
    if (!proxy) {
        emit ended({Ending::Kind::Refused, proxy.error().message});
        return;
    }
    QSslSocket* encrypted = m_server.scheme() == "stratum+ssl" ? new QSslSocket : nullptr;
    QTcpSocket* socket = encrypted != nullptr ? encrypted : new QTcpSocket;
    socket->setProxy(*proxy);
    m_channel = new LineChannel(socket, longestLine, this);
    connect(m_channel, &LineChannel::received, this, [this](const QByteArray& line) {
        m_heard = true;
        emit received(line);
    });
    connect(m_channel, &LineChannel::lineTooLong, this, [this] {
        emit ended(
            {.reason = tr("The pool sent a line longer than the limit of %1 MiB.").arg(longestLine >> 20)});
    });
    connect(m_channel, &LineChannel::clogged, this,
            [this] { emit ended({.reason = tr("The pool has stopped reading what is sent to it.")}); });
    connect(socket, &QTcpSocket::errorOccurred, this,
            [this, socket](QAbstractSocket::SocketError error) { takeError(error, socket->errorString()); });
    connect(socket, &QTcpSocket::connected, this,
            [socket] { socket->setSocketOption(QAbstractSocket::LowDelayOption, 1); });

    if (encrypted != nullptr) {
        openEncrypted(encrypted);
        return;
    }
    connect(socket, &QTcpSocket::connected, this, &Transport::opened);
    socket->connectToHost(m_server.host(), static_cast<quint16>(m_server.port()));
}

void Transport::send(const QByteArray& line)
{
    m_channel->send(line);
}

void Transport::close()
{
    blockSignals(true);
    if (m_channel != nullptr) {
        m_channel->close();
    }
}

void Transport::openEncrypted(QSslSocket* socket)
{
    const auto admit = [this, socket](const QList<QSslError>& errors) {
        const auto refusal =
            judgeCertificate(socket->peerCertificate(), errors, m_access.config.pinnedCertificate);
        if (refusal) {
            emit ended({Ending::Kind::Refused, refusal->reason, refusal->fingerprint});
        }
        return !refusal;
    };
    connect(socket, &QSslSocket::sslErrors, this, [socket, admit](const QList<QSslError>& errors) {
        if (admit(errors)) {
            socket->ignoreSslErrors();
        }
    });
    connect(socket, &QSslSocket::encrypted, this, [this, admit] {
        if (admit({})) {
            emit opened();
        }
    });
    socket->connectToHostEncrypted(m_server.host(), static_cast<quint16>(m_server.port()));
}

void Transport::takeError(QAbstractSocket::SocketError error, const QString& ownWords)
{
    // Its last words, such as a refused login, say more than the closing does.
    m_channel->drain();
    QString reason = describeSocketError(error, m_server.authority(), ownWords);
    if (error == QAbstractSocket::RemoteHostClosedError && !m_heard) {
        reason +=
            ' ' + tr("It said nothing first. Check whether this port wants stratum+tcp or stratum+ssl; a "
                     "few old pools also hang up when asked for version rolling.");
    }
    const bool refused = error == QAbstractSocket::ProxyAuthenticationRequiredError;
    emit ended({refused ? Ending::Kind::Refused : Ending::Kind::Lost, reason});
}

} // namespace hashlamp::stratum
