#pragma once

#include <QMap>
#include <QString>

namespace hashlamp::test {

/// Processor time so far, which other programs' load does not lengthen as it does the clock's.
double threadMilliseconds();
double processMilliseconds();
QMap<QString, double> millisecondsByThreadName();

/// "54.1 MB, 14.2 of them its own". The rest are mapped files, which the system may drop and read again.
QString residentMemory();
QString loadAverage();

} // namespace hashlamp::test
