#pragma once

#include <QDeadlineTimer>
#include <QPointer>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace hashlamp::test {

/// Relays one loopback connection at a time to a port, and spoils it on demand.
class FaultyLink : public QTcpServer {
public:
    explicit FaultyLink(quint16 targetPort);

    bool isConnected() const { return !m_miner.isNull(); }

    /// Each direction loses all but the first `lastBytes` that it holds or next gets, usually in mid-line.
    void cut(qint64 lastBytes);

    // These two end with the connection, if that is sooner.
    void stall(std::chrono::milliseconds duration);
    void drip(std::chrono::milliseconds duration, qint64 bytesPerStep);

    bool isHealthy() const { return !m_cutting && m_faultEnd.hasExpired(); }

private:
    void adopt(QTcpSocket* miner);
    void pump();
    void drop();

    quint16 m_targetPort;
    QPointer<QTcpSocket> m_miner;
    QPointer<QTcpSocket> m_pool;
    QDeadlineTimer m_faultEnd{0};
    qint64 m_bytesPerStep = 0;
    bool m_cutting = false;
    QTimer m_pump;
};

} // namespace hashlamp::test
