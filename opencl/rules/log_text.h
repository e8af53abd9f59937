#pragma once

#include <QRegularExpression>

namespace hashlamp {

/// Without colour codes and control characters, with plain quotes and minus signs, and "\n" for line ends.
QString plainLog(const QString& log);

/// Where a pattern matched. A line is cut off a few hundred characters to each side, so that judging a match
/// costs the same however long its line is.
struct Sighting {
    QString before;
    QString match;
    QString after;

    QString line() const { return before + match + after; }
};

Sighting sightingOf(const QString& log, const QRegularExpressionMatch& match);

} // namespace hashlamp
