#include "opencl/search/wake_up_timer.h"

#include <algorithm>

namespace hashlamp {

WakeUpTimer::Clock::time_point WakeUpTimer::wakeUp(Clock::time_point enqueued, std::uint64_t hashes) const
{
    constexpr double share = 0.97;
    constexpr double longestSleep = 0.1;
    if (m_hashesPerSecond == 0) {
        return enqueued;
    }
    // A small launch is mostly overhead, so it says nothing about a larger one.
    const double expected = static_cast<double>(std::min(hashes, m_lastHashes)) / m_hashesPerSecond;
    const std::chrono::duration<double> sleep(std::min(expected * share, longestSleep));
    return std::max(enqueued, m_lastEnd) + std::chrono::duration_cast<Clock::duration>(sleep);
}

void WakeUpTimer::recordEnd(Clock::time_point enqueued, std::uint64_t hashes, Clock::time_point now)
{
    // The first launch can include the driver's last step of compiling. A launch that is collected late looks
    // slow, so a lower speed is believed only by degrees.
    constexpr double slowestFall = 0.9;
    const std::chrono::duration<double> elapsed = now - std::max(enqueued, m_lastEnd);
    if (m_lastHashes > 0) {
        const double speed = static_cast<double>(hashes) / std::max(elapsed.count(), 1e-6);
        m_hashesPerSecond = std::max(speed, m_hashesPerSecond * slowestFall);
    }
    m_lastHashes = hashes;
    m_lastEnd = now;
}

} // namespace hashlamp
