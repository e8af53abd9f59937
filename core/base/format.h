#pragma once

#include <QString>

namespace hashlamp {

/// "9.81 GH/s".
QString formatHashrate(double hashesPerSecond);

/// "0.0012", "7.89", "16.4 k", "148 T".
QString formatDifficulty(double difficulty);

/// One rounded unit: "8 s", "5 minutes", "3 hours", "2.1 million years".
QString formatDuration(double seconds);

/// Outside text made safe for one line of a terminal or a log: control characters become spaces.
QString singleLine(QString text);

} // namespace hashlamp
