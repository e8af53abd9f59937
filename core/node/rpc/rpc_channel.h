#pragma once

#include "core/node/rpc/rpc_server.h"

#include <QPointer>
#include <QTimer>

#include <functional>

class QSslError;

namespace hashlamp {

/// Makes one call to a server at a time, within a limit of time and of size.
class RpcChannel : public QObject {
    Q_OBJECT
public:
    using Done = std::function<void(const HttpResult&)>;

    RpcChannel(RpcServer& server, QObject* parent);
    ~RpcChannel() override;

    /// Cancels an earlier call. Leads to one `done`, never before it returns.
    void send(const RpcRequest& request, std::chrono::milliseconds patience, Done done);

    /// No `done` follows.
    void cancel();
    bool isBusy() const { return m_done != nullptr; }

private:
    void watch(qsizetype largestReply);
    void checkCertificate(const QList<QSslError>& errors);
    void takeReply();
    void giveUp();
    void finish(const HttpResult& result);

    RpcServer& m_server;
    QPointer<QNetworkReply> m_reply;
    Done m_done;
    std::optional<RpcFault> m_unsent; ///< Why the request could not be made.
    bool m_reachedServer = false;
    QTimer m_deadline{this};
};

} // namespace hashlamp
