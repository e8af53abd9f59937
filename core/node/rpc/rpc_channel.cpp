#include "core/node/rpc/rpc_channel.h"

#include "core/net/certificates.h"
#include "core/net/socket_errors.h"

#include <QNetworkReply>
#include <QSslConfiguration>

namespace hashlamp {
namespace {

/// Qt also reports an HTTP status such as 404 as an error, though the answer is whole.
bool isTransportError(QNetworkReply::NetworkError error)
{
    return (error > QNetworkReply::NoError && error <= QNetworkReply::UnknownProxyError) ||
           error == QNetworkReply::ProtocolFailure;
}

} // namespace

RpcChannel::RpcChannel(RpcServer& server, QObject* parent) : QObject(parent), m_server(server)
{
    m_deadline.setSingleShot(true);
    connect(&m_deadline, &QTimer::timeout, this, &RpcChannel::giveUp);
}

RpcChannel::~RpcChannel()
{
    cancel();
}

void RpcChannel::send(const RpcRequest& request, std::chrono::milliseconds patience, Done done)
{
    cancel();
    m_done = std::move(done);
    const auto reply = m_server.post(request);
    if (!reply) {
        m_unsent = reply.error();
        m_deadline.start(0);
        return;
    }
    m_reply = *reply;
    m_deadline.start(patience);
    watch(request.largestReply);
}

void RpcChannel::cancel()
{
    m_deadline.stop();
    m_done = nullptr;
    m_unsent.reset();
    m_reachedServer = false;
    if (const QPointer<QNetworkReply> reply = std::exchange(m_reply, nullptr)) {
        reply->disconnect(this);
        reply->abort();
        reply->deleteLater();
    }
}

void RpcChannel::watch(qsizetype largestReply)
{
    const auto checkSize = [this, largestReply] {
        const qint64 announced = m_reply->header(QNetworkRequest::ContentLengthHeader).toLongLong();
        if (std::max(announced, m_reply->bytesAvailable()) > largestReply) {
            finish(RpcFault{
                RpcFault::Kind::Declined,
                tr("The server's answer is larger than the limit of %1 MiB.").arg(largestReply >> 20)});
        }
    };
    m_reply->setReadBufferSize(largestReply + 1);
    connect(m_reply, &QNetworkReply::metaDataChanged, this, checkSize);
    connect(m_reply, &QNetworkReply::readyRead, this, checkSize);
    connect(m_reply, &QNetworkReply::requestSent, this, [this] { m_reachedServer = true; });
    connect(m_reply, &QNetworkReply::sslErrors, this, &RpcChannel::checkCertificate);
    connect(m_reply, &QNetworkReply::finished, this, &RpcChannel::takeReply);
}

void RpcChannel::checkCertificate(const QList<QSslError>& errors)
{
    const auto refusal = judgeCertificate(m_reply->sslConfiguration().peerCertificate(), errors,
                                          m_server.config().pinnedCertificate);
    if (refusal) {
        finish(RpcFault{RpcFault::Kind::Refused, refusal->reason, 0, refusal->fingerprint});
    } else {
        // By the list, which names this certificate. A blanket pardon would hold for later connections too.
        m_reply->ignoreSslErrors(errors);
    }
}

void RpcChannel::takeReply()
{
    const bool hasStatus = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).isValid();
    if (hasStatus && !isTransportError(m_reply->error())) {
        finish(m_server.takeAnswer(*m_reply));
        return;
    }
    const bool hungUp = m_reply->error() == QNetworkReply::RemoteHostClosedError;
    finish(RpcFault{!hasStatus && (m_reachedServer || hungUp) ? RpcFault::Kind::NotHttp
                                                              : RpcFault::Kind::Unreachable,
                    describeNetworkError(m_reply->error(), m_server.name(), m_reply->errorString())});
}

void RpcChannel::giveUp()
{
    finish(
        m_unsent.value_or(RpcFault{m_reachedServer ? RpcFault::Kind::NotHttp : RpcFault::Kind::Unreachable,
                                   describeNetworkError(QNetworkReply::TimeoutError, m_server.name(), {})}));
}

void RpcChannel::finish(const HttpResult& result)
{
    const Done done = std::exchange(m_done, nullptr);
    cancel();
    if (done) {
        done(result);
    }
}

} // namespace hashlamp
