#include "core/practice/pretend_chain.h"

#include "core/bitcoin/merkle.h"

#include <QDateTime>
#include <QRandomGenerator>
#include <QtEndian>

#include <algorithm>

namespace hashlamp::practice {
namespace {

constexpr std::uint32_t pretendVersion = 0x20000000;
constexpr std::uint32_t pretendBits = 0x17023a04; // About 126 T, like the main network in 2025.
constexpr quint64 pretendReward = 312'500'000;
constexpr char opReturn = 0x6a;

template <typename Number>
QByteArray littleEndian(Number number)
{
    QByteArray bytes(sizeof number, '\0');
    qToLittleEndian(number, bytes.data());
    return bytes;
}

/// Up to 75 bytes, a script's push and a transaction's length prefix look alike.
QByteArray withLength(const QByteArray& bytes)
{
    return static_cast<char>(bytes.size()) + bytes;
}

QByteArray output(quint64 satoshis, const QByteArray& script)
{
    return littleEndian(satoshis) + withLength(script);
}

Hash256 randomHash()
{
    Hash256 hash{};
    std::generate(hash.begin(), hash.end(), [] { return QRandomGenerator::global()->bounded(256); });
    return hash;
}

/// BIP 141, for transactions without witnesses, whose two ids are the same.
QByteArray witnessCommitment(const std::vector<Hash256>& branch)
{
    const Hash256 commitment = merkleParent(merkleRootFromBranch({}, branch), {});
    return opReturn + withLength(QByteArray::fromHex("aa21a9ed") + toBytes(commitment));
}

} // namespace

PretendChain::PretendChain()
{
    advance();
}

void PretendChain::advance()
{
    ++m_height;
    m_tip = randomHash();
    std::fill(m_tip.end() - 10, m_tip.end(), 0);
    std::vector<Hash256> transactions(QRandomGenerator::global()->bounded(20, 200));
    std::generate(transactions.begin(), transactions.end(), randomHash);
    m_branch = coinbaseBranch(std::move(transactions));
}

Job PretendChain::nextJob()
{
    constexpr int gap = extranonce1Size + extranonce2Size;
    const QByteArray script = withLength(littleEndian(m_height).left(3)) + withLength("/Hashlamp practice/") +
                              withLength(littleEndian(++m_jobCount)) + withLength(QByteArray(gap, '\0'));
    const QByteArray noOutpoint = QByteArray(32, '\0') + littleEndian<quint32>(0xffffffff);
    const QByteArray outputs = output(pretendReward, opReturn + withLength("Practice earns nothing")) +
                               output(0, witnessCommitment(m_branch));

    Job job;
    job.id = QString::number(m_jobCount, 16);
    job.header = {.version = pretendVersion,
                  .previousBlock = m_tip,
                  .time = static_cast<std::uint32_t>(QDateTime::currentSecsSinceEpoch()),
                  .bits = pretendBits};
    job.coinbase = CoinbaseTemplate{
        .prefix = littleEndian<quint32>(2) + '\1' + noOutpoint + withLength(script).chopped(gap),
        .extranonce2Size = extranonce2Size,
        .suffix = littleEndian<quint32>(0xfffffffe) + '\2' + outputs + littleEndian(m_height - 1),
        .branch = m_branch};
    return job;
}

} // namespace hashlamp::practice
