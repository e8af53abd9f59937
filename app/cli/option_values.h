#pragma once

#include "core/base/result.h"

#include <QCommandLineParser>

namespace hashlamp {

/// An option's value, in decimal or with 0x in hex. The error names the option and the range.
Result<qint64> integerOption(const QCommandLineParser& parser, const QString& name, qint64 minimum,
                             qint64 maximum);

Result<qint64> integerValue(const QString& name, const QString& typed, qint64 minimum, qint64 maximum);

Result<double> numberOption(const QCommandLineParser& parser, const QString& name, double minimum,
                            double maximum);

/// "on" or "off".
Result<bool> switchOption(const QCommandLineParser& parser, const QString& name);

} // namespace hashlamp
