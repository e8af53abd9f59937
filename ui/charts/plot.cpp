#include "ui/charts/plot.h"

#include <algorithm>

namespace hashlamp {

QColor PlotSeries::color(const QPalette& palette) const
{
    if (colorIndex) {
        return seriesColor(*colorIndex, palette);
    }
    return tone == Tone::Accent ? lampColor() : toneColor(tone, palette);
}

QString PlotReadout::toText() const
{
    QStringList parts{heading};
    for (const Line& line : lines) {
        parts << line.series->name + ": " + line.value;
    }
    return parts.join('\n');
}

bool Plot::isEmpty() const
{
    return std::all_of(series.begin(), series.end(),
                       [](const PlotSeries& one) { return one.points.isEmpty(); });
}

PlotReadout Plot::readAt(double position) const
{
    const double reach = (x.most() - x.least()) / 100;
    const auto distance = [=](const QPointF& point) { return std::abs(point.x() - position); };
    PlotReadout readout{describeX(position)};
    for (const PlotSeries& one : series) {
        const auto nearest =
            std::min_element(one.points.begin(), one.points.end(),
                             [&](QPointF a, QPointF b) { return distance(a) < distance(b); });
        if (one.style != PlotSeries::Style::Area && nearest != one.points.end() &&
            distance(*nearest) <= reach) {
            readout.lines.push_back(
                {&one, *nearest, one.notes.value(nearest - one.points.begin(), describeY(nearest->y()))});
        }
    }
    return readout;
}

} // namespace hashlamp
