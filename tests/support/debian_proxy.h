#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace hashlamp::test {

/// A real proxy on loopback: microsocks or tinyproxy. Its user is "guest".
class DebianProxy {
public:
    enum class Kind { Socks5, Http };

    /// With no password it asks for no login.
    explicit DebianProxy(Kind kind, const QString& password = {});
    ~DebianProxy();

    static bool isInstalled(Kind kind);

    /// As PoolConfig::proxyUrl holds it.
    QString url() const { return m_url; }

    /// All that it has printed, which names each target as the client gave it.
    QString log();

private:
    QStringList arguments(Kind kind, quint16 port, const QString& password) const;

    QTemporaryDir m_folder;
    QProcess m_process;
    QString m_url;
    QString m_log;
};

/// A loopback port that was free a moment ago.
quint16 unusedPort();

} // namespace hashlamp::test
