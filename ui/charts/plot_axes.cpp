#include "ui/charts/plot_axes.h"

#include <QObject>

#include <array>
#include <cmath>

namespace hashlamp {

QString shortDuration(qint64 seconds)
{
    if (seconds > 86'400) {
        return QObject::tr("%1 d").arg(seconds / 86'400);
    }
    if (seconds >= 3600) {
        return QObject::tr("%1 h").arg(seconds / 3600);
    }
    return seconds % 60 == 0 ? QObject::tr("%1 min").arg(seconds / 60) : QObject::tr("%1 s").arg(seconds);
}

PlotAxis timeAxis(qint64 seconds)
{
    constexpr int mostSteps = 7;
    constexpr std::array<qint64, 9> roundSteps{10, 30, 60, 120, 600, 3600, 4 * 3600, 86'400, 5 * 86'400};
    const qint64 step = *std::find_if(roundSteps.begin(), roundSteps.end() - 1,
                                      [=](qint64 one) { return one * mostSteps >= seconds; });
    PlotAxis axis;
    for (qint64 ago = std::max<qint64>(1, seconds / step) * step; ago > 0; ago -= step) {
        axis.ticks.push_back({-static_cast<double>(ago), QObject::tr("%1 ago").arg(shortDuration(ago))});
    }
    axis.ticks.push_back({0, QObject::tr("now")});
    return axis;
}

PlotAxis linearAxis(double highest, const std::function<QString(double)>& describe)
{
    constexpr int mostSteps = 5;
    const double top = std::max(highest * 1.08, 1.0);
    const double decade = std::pow(10, std::floor(std::log10(top / mostSteps)));
    constexpr std::array factors{1.0, 2.0, 2.5, 5.0, 10.0};
    const double step = decade * *std::find_if(factors.begin(), factors.end() - 1, [=](double factor) {
                            return factor * decade * mostSteps >= top;
                        });
    // A label at zero would run into the first time below it.
    PlotAxis axis{{{0, " "}}};
    for (int index = 1; (index - 1) * step < top; ++index) {
        axis.ticks.push_back({index * step, describe(index * step)});
    }
    return axis;
}

PlotAxis decadeAxis(double lowest, double highest, const std::function<QString(double)>& describe)
{
    constexpr int mostSteps = 5;
    const int first = static_cast<int>(std::floor(lowest - 0.1));
    const int last = static_cast<int>(std::ceil(highest + 0.1));
    const int step = (last - first + mostSteps - 1) / mostSteps;
    PlotAxis axis;
    for (int power = first; power - step < last; power += step) {
        axis.ticks.push_back({static_cast<double>(power), describe(power)});
    }
    return axis;
}

} // namespace hashlamp
