#pragma once

#include <chrono>
#include <cstdint>

namespace hashlamp {

/// Says how long the host can sleep on a launch. It errs early, which costs only a few polls.
class WakeUpTimer {
public:
    using Clock = std::chrono::steady_clock;

    Clock::time_point wakeUp(Clock::time_point enqueued, std::uint64_t hashes) const;
    void recordEnd(Clock::time_point enqueued, std::uint64_t hashes, Clock::time_point now);

private:
    Clock::time_point m_lastEnd;
    std::uint64_t m_lastHashes = 0;
    double m_hashesPerSecond = 0;
};

} // namespace hashlamp
