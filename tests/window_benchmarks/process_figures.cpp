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

QString residentMemory()
{
    const QStringList pages = procText("/proc/self/statm").split(' ');
    const auto megabytes = [&](int field) { return pages.value(field).toDouble() * getpagesize() / 1e6; };
    return QString("%1 MB, %2 of them its own")
        .arg(megabytes(1), 0, 'f', 1)
        .arg(megabytes(1) - megabytes(2), 0, 'f', 1);
}

QString loadAverage()
{
    return procText("/proc/loadavg").section(' ', 0, 0);
}

} // namespace hashlamp::test
