#include "ui/charts/plot_legend.h"

#include <QPainter>

namespace hashlamp {
namespace {

constexpr int swatchWidth = 20;
constexpr int widestLegendName = 260;

} // namespace

void paintSwatch(QPainter& painter, const PlotSeries& series, const QRectF& box, const QPalette& palette)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QPen pen(series.color(palette), 2.5, Qt::SolidLine, Qt::RoundCap);
    if (series.isDots()) {
        pen.setWidthF(series.style == PlotSeries::Style::BigDots ? 10 : 7);
        painter.setPen(pen);
        painter.drawPoint(box.center());
    } else {
        if (series.style == PlotSeries::Style::Dashes) {
            pen.setWidthF(1.5);
            pen.setDashPattern({2, 2.5});
        }
        painter.setPen(pen);
        painter.drawLine(box.center() - QPointF(6, 0), box.center() + QPointF(6, 0));
    }
    painter.restore();
}

PlotLegend::PlotLegend(QWidget* parent) : QWidget(parent)
{
    setFont(scaledFont(0.92));
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Minimum);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
}

void PlotLegend::setPlot(const Plot& plot)
{
    std::vector<PlotSeries> entries;
    for (const PlotSeries& series : plot.series) {
        if (series.style != PlotSeries::Style::Area && !series.points.isEmpty() &&
            (entries.empty() || entries.back().name != series.name)) {
            entries.push_back({series.name, series.style, series.tone, series.colorIndex});
        }
    }
    const auto looksTheSame = [](const PlotSeries& a, const PlotSeries& b) {
        return a.name == b.name && a.style == b.style && a.tone == b.tone && a.colorIndex == b.colorIndex;
    };
    if (!std::equal(entries.begin(), entries.end(), m_entries.begin(), m_entries.end(), looksTheSame)) {
        m_entries = std::move(entries);
        updateGeometry();
        update();
    }
}

std::vector<QRect> PlotLegend::arrange(int width) const
{
    constexpr int gap = 12;
    std::vector<QRect> boxes;
    QPoint next;
    for (const PlotSeries& entry : m_entries) {
        const QSize size(swatchWidth +
                             std::min(fontMetrics().horizontalAdvance(entry.name) + 2, widestLegendName),
                         fontMetrics().height() + 2);
        if (next.x() > 0 && next.x() + size.width() > width) {
            next = {0, next.y() + size.height()};
        }
        boxes.emplace_back(next, size);
        next.rx() += size.width() + gap;
    }
    return boxes;
}

int PlotLegend::heightForWidth(int width) const
{
    return m_entries.empty() ? 0 : arrange(width).back().bottom() + 1;
}

void PlotLegend::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(toneColor(Tone::Muted, palette()));
    const std::vector<QRect> boxes = arrange(width());
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        const QRect& box = boxes[index];
        paintSwatch(painter, m_entries[index], QRect(box.topLeft(), QSize(swatchWidth - 3, box.height())),
                    palette());
        painter.drawText(box.adjusted(swatchWidth, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(m_entries[index].name, Qt::ElideMiddle, widestLegendName));
    }
}

} // namespace hashlamp
