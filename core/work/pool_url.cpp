#include "core/work/pool_url.h"

#include "core/work/pool_config.h"

#include <QHostAddress>
#include <QRegularExpression>
#include <QUrl>

namespace hashlamp {
namespace {

constexpr qsizetype longestUrl = 2048;

/// QUrl cannot do this split: people leave '@', '/' and '#' in a password unescaped.
struct UrlParts {
    QString scheme;
    QString user;
    QString password;
    QString authority;
    QString tail;
};

/// A '%' that starts no escape shows that the text was never encoded.
QString percentDecoded(const QString& text)
{
    static const QRegularExpression bareSign("%(?![0-9A-Fa-f]{2})");
    return text.contains(bareSign) ? text : QUrl::fromPercentEncoding(text.toUtf8());
}

UrlParts splitUrl(QString text)
{
    static const QRegularExpression schemePattern("^([A-Za-z][A-Za-z0-9+.-]*)://");
    static const QRegularExpression tailStart("[/?#]");
    UrlParts parts;
    if (const auto match = schemePattern.match(text); match.hasMatch()) {
        parts.scheme = match.captured(1).toLower();
        text.remove(0, match.capturedLength());
    }
    if (const qsizetype at = text.lastIndexOf('@'); at >= 0) {
        parts.user = percentDecoded(text.left(at).section(':', 0, 0));
        parts.password = percentDecoded(text.left(at).section(':', 1));
        text.remove(0, at + 1);
    }
    const qsizetype tail = text.indexOf(tailStart);
    parts.authority = text.left(tail);
    parts.tail = tail < 0 ? QString() : text.mid(tail);
    return parts;
}

Result<QUrl> serverUrl(const QString& scheme, const QString& authority, bool needsPort)
{
    static const QRegularExpression hostAndPort(R"(^(\[[^\]]*\]|[^:\[\]]*)(?::([^:]*))?$)");
    if (QHostAddress(authority).protocol() == QAbstractSocket::IPv6Protocol) {
        return Error{QObject::tr("Put an IPv6 address in brackets, with the port after it: [::1]:3333.")};
    }
    const auto match = hostAndPort.match(authority);
    if (!match.hasMatch()) {
        return Error{QObject::tr("The address is not of the form scheme://host:port.")};
    }
    if (match.captured(1).isEmpty()) {
        return Error{QObject::tr("The address has no host name.")};
    }
    QUrl url(scheme + "://" + match.captured(1), QUrl::StrictMode);
    if (!url.isValid() || url.host().isEmpty()) {
        return Error{QObject::tr("The host name is not valid: look for a space or a stray character.")};
    }
    if (match.captured(2).isEmpty()) {
        if (needsPort) {
            return Error{QObject::tr("The address has no port. Add it after a colon, as in host:3333.")};
        }
        return url;
    }
    const int port = match.captured(2).toUShort();
    if (port == 0) {
        return Error{QObject::tr("The port must be a number from 1 to 65535.")};
    }
    url.setPort(port);
    return url;
}

Result<QString> poolScheme(const QString& typed)
{
    if (QStringList{"", "stratum+tcp", "stratum", "tcp"}.contains(typed)) {
        return QString("stratum+tcp");
    }
    if (QStringList{"stratum+ssl", "stratum+tls", "stratum+tcps", "ssl", "tls"}.contains(typed)) {
        return QString("stratum+ssl");
    }
    if (typed == "http" || typed == "https") {
        return typed;
    }
    if (typed.startsWith("stratum2")) {
        return Error{QObject::tr("Stratum V2 is not supported. Use the pool's stratum+tcp:// address.")};
    }
    return Error{QObject::tr("'%1://' is not a known scheme. Use stratum+tcp, stratum+ssl, http or https.")
                     .arg(typed)};
}

Result<PoolUrl> parseDirectUrl(const QString& text)
{
    const UrlParts parts = splitUrl(text);
    if (parts.scheme == QUrl(practiceUrl).scheme()) {
        return PoolUrl{.url = practiceUrl};
    }
    if (parts.scheme.isEmpty() && parts.tail.contains(':')) {
        return Error{QObject::tr("The scheme must end in '://', as in stratum+tcp://host:3333.")};
    }
    const Result<QString> scheme = poolScheme(parts.scheme);
    if (!scheme) {
        return scheme.error();
    }
    const bool isStratum = scheme->startsWith("stratum");
    const Result<QUrl> server = serverUrl(*scheme, parts.authority, isStratum);
    if (!server) {
        return server.error();
    }
    // A fragment, such as NiceHash's #xnsub, is a note to other miners.
    QString path = parts.tail.section('#', 0, 0);
    if (path.count('/') == path.size()) {
        path.clear();
    }
    if (isStratum && !path.isEmpty()) {
        return Error{QObject::tr("A Stratum address ends with its port. Remove what follows it.")};
    }
    return PoolUrl{QUrl(server->toString() + path).toString(), parts.user, parts.password};
}

bool isTooLong(const QString& typed)
{
    return typed.size() > longestUrl;
}

Error tooLongError()
{
    return {QObject::tr("The address is longer than %1 characters.").arg(longestUrl)};
}

} // namespace

Result<PoolUrl> parsePoolUrl(const QString& typed)
{
    // After "http://", a bar may as well be part of a password, so a second scheme must follow it.
    static const QRegularExpression proxyPrefix(
        R"(^(socks\w*:[^|]*|http0?:(?!//)[^|]*|http://[^|]*(?=\|\s*[\w+]+://))\|(.*)$)",
        QRegularExpression::CaseInsensitiveOption);
    if (isTooLong(typed)) {
        return tooLongError();
    }
    const QString text = typed.trimmed();
    if (text.isEmpty()) {
        return Error{QObject::tr("The address is empty. It looks like stratum+tcp://host:3333.")};
    }
    const auto prefixed = proxyPrefix.match(text);
    if (!prefixed.hasMatch()) {
        return parseDirectUrl(text);
    }
    const Result<ProxyUrl> proxy = parseProxyUrl(prefixed.captured(1));
    if (!proxy) {
        return proxy.error();
    }
    Result<PoolUrl> pool = parseDirectUrl(prefixed.captured(2).trimmed());
    if (pool) {
        pool->proxy = *proxy;
    }
    return pool;
}

Result<ProxyUrl> parseProxyUrl(const QString& typed)
{
    static const QRegularExpression cgminerScheme(R"(^(socks[45][ah]?|http0?):(?!//))",
                                                  QRegularExpression::CaseInsensitiveOption);
    if (isTooLong(typed)) {
        return tooLongError();
    }
    if (typed.trimmed().isEmpty()) {
        return ProxyUrl{};
    }
    const UrlParts parts = splitUrl(typed.trimmed().replace(cgminerScheme, "\\1://"));
    const bool isHttp = parts.scheme == "http" || parts.scheme == "http0";
    if (!isHttp && !QStringList{"", "socks", "socks5", "socks5h"}.contains(parts.scheme)) {
        return Error{
            QObject::tr("'%1' proxies are not supported. Use socks5:// or http://.").arg(parts.scheme)};
    }
    Result<QUrl> url = serverUrl(isHttp ? "http" : "socks5", parts.authority, true);
    if (!url) {
        return Error{QObject::tr("Proxy: %1").arg(url.error().message)};
    }
    if (!parts.tail.isEmpty() && parts.tail != "/") {
        return Error{QObject::tr("A proxy's address ends with its port. Remove what follows it.")};
    }
    if (!parts.user.isEmpty()) {
        url->setUserName(parts.user, QUrl::DecodedMode);
    }
    return ProxyUrl{url->toString(QUrl::FullyEncoded), parts.password};
}

} // namespace hashlamp
