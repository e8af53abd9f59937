#pragma once

#include "core/work/work_source.h"
#include "tests/support/testing.h"

namespace hashlamp::test {

/// A job whose share takes about 2^zeroBits hashes.
inline std::shared_ptr<Job> makeJob(unsigned seed, int zeroBits = 8, std::uint32_t versionMask = 0)
{
    std::mt19937 random(seed);
    BlockHeader header = randomHeader(random);
    header.version = 0x20000000;
    header.bits = 0x1d00ffff;
    const CoinbaseTemplate coinbase{randomBytes(random, 40), randomBytes(random, 4), 4,
                                    randomBytes(random, 40)};
    return std::make_shared<Job>(Job{QString::number(seed), header, coinbase,
                                     *Target::fromDifficulty(std::exp2(zeroBits - 32)), versionMask});
}

/// A pool that does only what the test tells it to.
class ScriptedSource : public WorkSource {
public:
    void start() override { emit statusChanged({SourceStatus::State::Connecting}); }
    void stop() override { answerAll(ShareOutcome::Unanswered); }
    void requestJob() override { ++jobRequests; }
    void setHashrate(double hashesPerSecond) override { hashrate = hashesPerSecond; }

    void submit(const Share& share) override
    {
        received.push_back(share);
        open.push_back(share);
        if (answer) {
            answerAll(*answer);
        }
    }

    void give(const JobPtr& job)
    {
        emit statusChanged({SourceStatus::State::Ready});
        emit jobReceived(job);
    }

    void goDown()
    {
        emit statusChanged({.state = SourceStatus::State::Unreachable,
                            .nextTry = QDateTime::currentDateTimeUtc().addSecs(60)});
    }

    void answerAll(ShareOutcome outcome)
    {
        for (const Share& share : std::exchange(open, {})) {
            emit shareResolved({share, outcome});
        }
    }

    std::optional<ShareOutcome> answer = ShareOutcome::Accepted;
    std::vector<Share> received;
    std::vector<Share> open;
    int jobRequests = 0;
    double hashrate = 0;
};

} // namespace hashlamp::test
