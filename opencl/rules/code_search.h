#pragma once

#include <QMap>
#include <QStringList>

namespace hashlamp {

/// The OpenCL errors that a plain log reports, by name or by number, each with its first lines.
QMap<int, QStringList> findErrorCodes(const QString& log);

/// "CL_OUT_OF_RESOURCES (-5): The device ran out of..."
QString codeWithMeaning(int code);

} // namespace hashlamp
