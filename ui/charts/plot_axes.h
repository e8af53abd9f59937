#pragma once

#include "ui/charts/plot.h"

namespace hashlamp {

/// "10 min", "6 h", "30 d".
QString shortDuration(qint64 seconds);

/// From `seconds` ago to now, at round times.
PlotAxis timeAxis(qint64 seconds);

/// From zero to a round number above `highest`.
PlotAxis linearAxis(double highest, const std::function<QString(double)>& describe);

/// For values that are logarithms to base ten: whole powers that hold them all.
PlotAxis decadeAxis(double lowest, double highest, const std::function<QString(double)>& describe);

} // namespace hashlamp
