#pragma once

namespace hashlamp::practice {

/// Finds the difficulty that gives one miner a share about every `secondsPerShare`. It is always a power of
/// two. Times are in seconds on any steady clock.
class Vardiff {
public:
    static constexpr double secondsPerShare = 1.5;
    static constexpr double lowest = 0x1p-20;
    static constexpr double highest = 0x1p40;

    explicit Vardiff(double now) : m_windowStart(now) {}

    double difficulty() const { return m_difficulty; }

    /// A share on a job of this difficulty was accepted.
    void countShare(double jobDifficulty, double now);

    /// The miner's own measure, which is far steadier than a count of shares. At 0 the difficulty holds, so
    /// that it has not sunk by the time a GPU has built its kernel.
    void takeHashrate(double hashesPerSecond, double now);

    void takeSuggestion(double difficulty, double now);

    /// Call it a few times a second.
    void noticeSilence(double now);

private:
    void restartAt(double wanted, double now);
    double sharesExpected(double now) const { return (now - m_windowStart) / secondsPerShare; }

    double m_difficulty = 0x1p-10;
    double m_windowStart;
    int m_windowShares = 0;
    bool m_seenShare = false;
    double m_lastShare = -secondsPerShare;
    double m_measureValidUntil = 0;
};

} // namespace hashlamp::practice
