#include "tests/window_benchmarks/process_figures.h"

#include <QDir>

#include <ctime>
#include <unistd.h>

namespace hashlamp::test {
namespace {

double millisecondsOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

QString procText(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).trimmed() : QString();
}

} // namespace

double threadMilliseconds()
{
    return millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
}

double processMilliseconds()
{
    return millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
}

QMap<QString, double> millisecondsByThreadName()
{
    QMap<QString, double> times;
    for (const QFileInfo& thread : QDir("/proc/self/task").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        times[procText(thread.filePath() + "/comm")] +=
            procText(thread.filePath() + "/schedstat").section(' ', 0, 0).toDouble() / 1e6;
    }
    return times;
}

double residentMegabytes()
{
    return procText("/proc/self/statm").section(' ', 1, 1).toDouble() * static_cast<double>(getpagesize()) /
           1e6;
}

QString loadAverage()
{
    return procText("/proc/loadavg").section(' ', 0, 0);
}

} // namespace hashlamp::test
