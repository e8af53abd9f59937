#include "core/node/rpc/rpc_server.h"

#include "core/base/format.h"
#include "core/base/version.h"
#include "core/net/masking.h"
#include "core/net/proxy.h"
#include "core/node/rpc/cookie.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSslConfiguration>

namespace hashlamp {
namespace {

constexpr qsizetype longestTracedText = 4096;

/// Text is masked before it is cut, with this much to spare, so that the cut leaves no half of a password.
constexpr qsizetype maskingMargin = 4096;

QNetworkRequest makeRpcRequest(const QUrl& url, const QString& login, bool pinned)
{
    QNetworkRequest request(url);
    request.setRawHeader("Authorization", "Basic " + login.toUtf8().toBase64());
    request.setRawHeader("Content-Type", "application/json");
    request.setRawHeader("User-Agent", userAgent().toUtf8());
    request.setRawHeader("X-Mining-Extensions", "longpoll midstate rollntime submitold");
    request.setRawHeader("Accept-Encoding", "identity"); // So a small reply cannot unpack into a huge one.
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    if (pinned) {
        // With no authority to trust, every handshake stops at sslErrors(), where the pin is checked.
        QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
        configuration.setCaCertificates({});
        request.setSslConfiguration(configuration);
    }
    return request;
}

} // namespace

RpcServer::RpcServer(PoolAccess access, QObject* parent)
    : QObject(parent), m_access(std::move(access)), m_network(new QNetworkAccessManager(this))
{
}

QString RpcServer::name() const
{
    return url().adjusted(QUrl::RemoveUserInfo).authority();
}

Result<QNetworkReply*, RpcFault> RpcServer::post(const RpcRequest& request)
{
    const auto proxy = proxyFor(m_access);
    if (!proxy) {
        return RpcFault{RpcFault::Kind::Refused, proxy.error().message};
    }
    const auto login = currentLogin();
    if (!login) {
        return login.error();
    }
    m_login = *login;
    m_network->setProxy(*proxy);

    const QUrl target = request.url.isEmpty() ? url() : request.url;
    const QJsonObject call{{"id", ++m_lastId}, {"method", request.method}, {"params", request.parameters}};
    const QByteArray body = QJsonDocument(call).toJson(QJsonDocument::Compact);
    trace(TraceEntry::Direction::Sent, "POST " + target.toDisplayString(), body);
    return m_network->post(makeRpcRequest(target, m_login, !config().pinnedCertificate.isEmpty()), body);
}

HttpResult RpcServer::takeAnswer(QNetworkReply& reply)
{
    HttpReply answer{.status = reply.attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(),
                     .body = reply.readAll()};
    QString head = QString("HTTP %1").arg(answer.status);
    for (const auto& [name, value] : reply.rawHeaderPairs()) {
        answer.headers[name.toLower()] = QString::fromUtf8(value);
        if (name.toLower().startsWith("x-")) {
            head += QString::fromUtf8(" [" + name + ": " + value + ']');
        }
    }
    m_stratumOffer = answer.headers.value("x-stratum", m_stratumOffer);
    trace(TraceEntry::Direction::Received, head, answer.body);
    if (answer.status == 401) {
        return loginFault();
    }
    return answer;
}

QString RpcServer::presentable(const QString& text, qsizetype longest) const
{
    QString shown = text.left(longest + maskingMargin);
    if (m_login.size() > 1) {
        shown.replace(QString::fromLatin1(m_login.toUtf8().toBase64()), maskedSecret);
    }
    shown = maskSecrets(maskSecrets(shown, m_access.secrets), {.password = m_login.section(':', 1)});
    return singleLine(shown.size() > longest ? shown.first(longest) + u'…' : shown).trimmed();
}

/// A node writes a new cookie at each start, so the file is read for each call.
Result<QString, RpcFault> RpcServer::currentLogin() const
{
    if (!config().cookieFile.isEmpty()) {
        return readCookie(config().cookieFile);
    }
    return QString(config().user + ':' + m_access.secrets.password);
}

RpcFault RpcServer::loginFault() const
{
    if (config().cookieFile.isEmpty()) {
        return {RpcFault::Kind::Refused,
                tr("The server refused the login. Check the user and the password; for a node without "
                   "rpcuser or rpcauth, name its .cookie file instead.")};
    }
    if (const auto login = currentLogin(); !login || *login != m_login) {
        return {RpcFault::Kind::Unreachable, tr("The node has restarted, with a new cookie.")};
    }
    return {RpcFault::Kind::Refused,
            tr("The node refused the cookie. Check that the file belongs to this node and its network.")};
}

void RpcServer::trace(TraceEntry::Direction direction, const QString& head, const QByteArray& body)
{
    QString text = presentable(head + ' ' + QString::fromUtf8(body.left(longestTracedText + maskingMargin)),
                               longestTracedText);
    if (text.size() > longestTracedText) {
        text += ' ' + tr("(%1 bytes in all)").arg(body.size());
    }
    emit traced(direction, text);
}

} // namespace hashlamp
