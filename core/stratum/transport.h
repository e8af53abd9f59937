#pragma once

#include "core/work/pool_config.h"

#include <QAbstractSocket>
#include <QUrl>

class QSslSocket;

namespace hashlamp::stratum {

class LineChannel;

/// Why a connection ended.
struct Ending {
    enum class Kind {
        Lost,
        Refused,          ///< The user must change something.
        Redirected,       ///< client.reconnect.
        RollingConflicts, ///< A job's version has bits inside the mask.
    };

    Kind kind = Kind::Lost;
    QString reason;
    QString untrustedCertificate;
    quint16 port = 0; ///< Where to go next, if redirected.
    double waitSeconds = 0;
};

/// One connection to a pool, through its proxy and TLS if it has them.
class Transport : public QObject {
    Q_OBJECT
public:
    Transport(PoolAccess access, QUrl server, QObject* parent);

    void open();
    void send(const QByteArray& line);
    void close();

signals:
    void opened();
    void received(const QByteArray& line);
    void ended(const hashlamp::stratum::Ending& ending);

private:
    void openEncrypted(QSslSocket* socket);
    void takeError(QAbstractSocket::SocketError error, const QString& ownWords);

    PoolAccess m_access;
    QUrl m_server;
    LineChannel* m_channel = nullptr;
    bool m_heard = false;
};

} // namespace hashlamp::stratum
