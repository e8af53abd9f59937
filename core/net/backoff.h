#pragma once

#include <chrono>

namespace hashlamp {

/// Waits between tries: each is twice the last, up to a cap.
class Backoff {
public:
    explicit Backoff(std::chrono::milliseconds first = std::chrono::seconds(1),
                     std::chrono::milliseconds cap = std::chrono::seconds(60));

    /// Shortened at random by up to a quarter, so that miners that lost a pool together do not return
    /// together.
    std::chrono::milliseconds next();
    void reset() { m_next = m_first; }

private:
    std::chrono::milliseconds m_first;
    std::chrono::milliseconds m_cap;
    std::chrono::milliseconds m_next;
};

} // namespace hashlamp
