#pragma once

#include "core/base/log_entry.h"
#include "core/node/rpc/rpc_message.h"
#include "core/work/pool_config.h"

#include <QObject>

class QNetworkAccessManager;
class QNetworkReply;

namespace hashlamp {

/// One JSON-RPC server: its address, login, proxy and connections. Calls go through an RpcChannel.
class RpcServer : public QObject {
    Q_OBJECT
public:
    RpcServer(PoolAccess access, QObject* parent);

    const PoolConfig& config() const { return m_access.config; }
    QUrl url() const { return QUrl(m_access.config.url); }

    /// "host:port".
    QString name() const;

    Result<QNetworkReply*, RpcFault> post(const RpcRequest& request);

    /// Of a request that has finished with an HTTP status.
    HttpResult takeAnswer(QNetworkReply& reply);

    /// The latest X-Stratum header, or nothing.
    QString stratumOffer() const { return m_stratumOffer; }

    /// Text that may hold the server's words, made fit to show: one line, not too long, with no password.
    QString presentable(const QString& text, qsizetype longest = 700) const;

signals:
    void traced(hashlamp::TraceEntry::Direction direction, const QString& text);

private:
    Result<QString, RpcFault> currentLogin() const;
    RpcFault loginFault() const;
    void trace(TraceEntry::Direction direction, const QString& head, const QByteArray& body);

    PoolAccess m_access;
    QNetworkAccessManager* m_network;
    QString m_login; ///< "user:password", as last sent.
    QString m_stratumOffer;
    qint64 m_lastId = 0;
};

} // namespace hashlamp
