#include "tests/support/debian_proxy.h"

#include "tests/support/testing.h"

#include <QStandardPaths>
#include <QTcpServer>
#include <QTcpSocket>

namespace hashlamp::test {
namespace {

QString proxyProgram(DebianProxy::Kind kind)
{
    return QStandardPaths::findExecutable(kind == DebianProxy::Kind::Socks5 ? "microsocks" : "tinyproxy");
}

bool acceptsConnections(quint16 port)
{
    QTcpSocket socket;
    socket.connectToHost(QHostAddress::LocalHost, port);
    return socket.waitForConnected();
}

} // namespace

DebianProxy::DebianProxy(Kind kind, const QString& password)
{
    const quint16 port = unusedPort();
    m_url = QString("%1://%2:%3")
                .arg(kind == Kind::Socks5 ? "socks5" : "http",
                     password.isEmpty() ? "127.0.0.1" : "guest@127.0.0.1", QString::number(port));
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.start(proxyProgram(kind), arguments(kind, port, password));
    EXPECT_TRUE(eventually([&] { return acceptsConnections(port); })) << log();
}

DebianProxy::~DebianProxy()
{
    m_process.kill();
    m_process.waitForFinished();
}

bool DebianProxy::isInstalled(Kind kind)
{
    return !proxyProgram(kind).isEmpty();
}

QString DebianProxy::log()
{
    return m_log += QString::fromUtf8(m_process.readAll());
}

QStringList DebianProxy::arguments(Kind kind, quint16 port, const QString& password) const
{
    if (kind == Kind::Socks5) {
        const QStringList login{"-u", "guest", "-P", password};
        return QStringList{"-i", "127.0.0.1", "-p", QString::number(port)} +
               (password.isEmpty() ? QStringList() : login);
    }
    QFile configuration(m_folder.filePath("tinyproxy.conf"));
    EXPECT_TRUE(configuration.open(QIODevice::WriteOnly));
    configuration.write("Listen 127.0.0.1\nTimeout 600\nLogLevel Connect\nPort " + QByteArray::number(port) +
                        '\n');
    if (!password.isEmpty()) {
        configuration.write("BasicAuth guest " + password.toUtf8() + '\n');
    }
    return {"-d", "-c", configuration.fileName()};
}

quint16 unusedPort()
{
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    return server.serverPort();
}

} // namespace hashlamp::test
