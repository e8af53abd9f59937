#pragma once

#include <QString>

namespace hashlamp {

/// A compiler's log cut down to its first real error, with a count of what was left out. Empty if the log
/// holds no compiler's error.
QString foldBuildLog(const QString& log);

} // namespace hashlamp
