#include "tests/support/source_probe.h"

#include "tests/support/testing.h"

namespace hashlamp::test {

SourceProbe::SourceProbe(std::unique_ptr<WorkSource> source) : m_source(std::move(source))
{
    WorkSource* from = m_source.get();
    QObject::connect(from, &WorkSource::statusChanged,
                     [this](const SourceStatus& status) { statuses.push_back(status); });
    QObject::connect(from, &WorkSource::jobReceived, [this](const JobPtr& job) { jobs.push_back(job); });
    QObject::connect(from, &WorkSource::shareResolved,
                     [this](const ShareResult& result) { results.push_back(result); });
    QObject::connect(from, &WorkSource::logged, [this](Severity, const QString& text) { log.append(text); });
    QObject::connect(from, &WorkSource::traced,
                     [this](TraceEntry::Direction, const QString& text) { trace.append(text); });
}

bool SourceProbe::waitForJobs(std::size_t count) const
{
    return eventually([&] { return jobs.size() >= count; });
}

bool SourceProbe::waitForResults(std::size_t count) const
{
    return eventually([&] { return results.size() >= count; });
}

bool SourceProbe::waitForLog(const QString& part) const
{
    return eventually([&] { return !log.filter(part).isEmpty(); });
}

SourceStatus SourceProbe::waitFor(SourceStatus::State state)
{
    const bool came = eventually([&] {
        while (m_statusesSeen < statuses.size()) {
            if (statuses[m_statusesSeen++].state == state) {
                return true;
            }
        }
        return false;
    });
    EXPECT_TRUE(came) << "Last: " << (statuses.empty() ? QString() : statuses.back().detail);
    return came ? statuses[m_statusesSeen - 1] : SourceStatus{};
}

Share findShare(const JobPtr& job, quint32 serial, std::uint32_t versionBits)
{
    Share share{job, QByteArray(job->coinbase ? job->coinbase->extranonce2Size : 0, '\0')};
    for (char& byte : share.extranonce2) {
        byte = static_cast<char>(serial);
        serial >>= 8;
    }
    share.header = job->headerFor(share.extranonce2);
    share.header.version |= versionBits;
    while (!job->target.isMetBy(share.hash = share.header.hash())) {
        ++share.header.nonce;
    }
    return share;
}

} // namespace hashlamp::test
