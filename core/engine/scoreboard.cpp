#include "core/engine/scoreboard.h"

#include <algorithm>

namespace hashlamp {

void addToTally(ShareTally& tally, const ShareEvent& event)
{
    const Share& share = event.result.share;
    const double difficulty = share.job->target.difficulty();
    tally.bestDifficulty = std::max(tally.bestDifficulty, difficultyOf(share.hash));
    switch (event.result.outcome) {
    case ShareOutcome::Accepted:
        ++tally.accepted;
        tally.blocks += event.isBlock ? 1 : 0;
        tally.acceptedDifficulty += difficulty;
        tally.lastDifficulty = difficulty;
        tally.lastAccepted = event.time;
        break;
    case ShareOutcome::Rejected:
        ++tally.rejected;
        tally.rejectedDifficulty += difficulty;
        break;
    case ShareOutcome::Stale:
        ++tally.stale;
        tally.staleDifficulty += difficulty;
        break;
    case ShareOutcome::Unanswered:
        ++tally.unanswered;
        break;
    }
}

ShareEvent Scoreboard::recordShare(const ShareResult& result, const PoolConfig& pool,
                                   const QString& deviceName)
{
    ShareEvent event{QDateTime::currentDateTimeUtc(), result, pool, deviceName};
    event.isBest = difficultyOf(result.share.hash) > m_shares.bestDifficulty;
    event.isBlock =
        result.outcome == ShareOutcome::Accepted && !pool.isPractice() && result.share.solvesBlock();
    addToTally(m_shares, event);
    return event;
}

void Scoreboard::recordTip(const Hash256& tip)
{
    if (!m_recentTips.contains(tip)) {
        ++m_tipCount;
        m_recentTips = m_recentTips.mid(0, 63);
        m_recentTips.prepend(tip);
    }
}

void Scoreboard::recordJobSwitch(Seconds delay)
{
    m_jobSwitches.append(delay.count() * 1000);
    m_jobSwitches.normalizeIndexes();
}

void Scoreboard::fillIn(Snapshot& snapshot) const
{
    snapshot.shares = m_shares;
    snapshot.networkBlocks = m_tipCount;
    std::vector<double> delays;
    for (qsizetype index = m_jobSwitches.firstIndex(); index <= m_jobSwitches.lastIndex(); ++index) {
        delays.push_back(m_jobSwitches.at(index));
    }
    if (!delays.empty()) {
        const auto percentile = delays.end() - 1 - std::ssize(delays) / 100;
        std::nth_element(delays.begin(), percentile, delays.end());
        snapshot.jobSwitchMilliseconds = *percentile;
    }
}

} // namespace hashlamp
