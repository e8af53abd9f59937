#pragma once

#include <QString>

#include <functional>
#include <stop_token>

namespace hashlamp {

/// Lets long, blocking work show its progress and be cancelled. A default one does neither.
struct TaskControl {
    std::stop_token stop;
    std::function<void(double fraction, const QString& step)> onProgress;

    bool cancelled() const { return stop.stop_requested(); }

    void report(double fraction, const QString& step) const
    {
        if (onProgress) {
            onProgress(fraction, step);
        }
    }
};

} // namespace hashlamp
