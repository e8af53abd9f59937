#pragma once

#include <QMap>
#include <QString>

namespace hashlamp::test {

/// Processor time so far, which other programs' load does not lengthen as it does the clock's.
double threadMilliseconds();
double processMilliseconds();
QMap<QString, double> millisecondsByThreadName();

double residentMegabytes();
QString loadAverage();

} // namespace hashlamp::test
