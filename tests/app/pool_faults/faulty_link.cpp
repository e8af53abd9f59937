#include "tests/app/pool_faults/faulty_link.h"

namespace hashlamp::test {

FaultyLink::FaultyLink(quint16 targetPort) : m_targetPort(targetPort)
{
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] { adopt(nextPendingConnection()); });
    connect(&m_pump, &QTimer::timeout, this, [this] { pump(); });
    m_pump.start(1);
}

void FaultyLink::cut(qint64 lastBytes)
{
    drip(std::chrono::milliseconds(50), lastBytes);
    m_cutting = true;
}

void FaultyLink::stall(std::chrono::milliseconds duration)
{
    drip(duration, 0);
}

void FaultyLink::drip(std::chrono::milliseconds duration, qint64 bytesPerStep)
{
    m_faultEnd.setRemainingTime(duration);
    m_bytesPerStep = bytesPerStep;
}

void FaultyLink::adopt(QTcpSocket* miner)
{
    drop();
    m_miner = miner;
    m_pool = new QTcpSocket(this);
    m_pool->connectToHost(QHostAddress::LocalHost, m_targetPort);
    m_pool->waitForConnected();
    for (QTcpSocket* socket : {m_miner, m_pool}) {
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    }
}

void FaultyLink::pump()
{
    if (!isConnected()) {
        return;
    }
    qint64 moved = 0;
    for (const auto& [from, to] : {std::pair(m_miner, m_pool), std::pair(m_pool, m_miner)}) {
        if (from->state() == QAbstractSocket::ConnectedState &&
            to->state() == QAbstractSocket::ConnectedState) {
            moved += to->write(isHealthy() ? from->readAll() : from->read(m_bytesPerStep));
            to->flush();
        } else {
            drop();
            return;
        }
    }
    if (m_cutting && (moved > 0 || m_faultEnd.hasExpired())) {
        drop();
    }
}

void FaultyLink::drop()
{
    delete m_miner;
    delete m_pool;
    m_cutting = false;
    m_faultEnd.setRemainingTime(0);
}

} // namespace hashlamp::test
