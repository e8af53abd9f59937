#pragma once

#include "ui/charts/plot.h"

#include <QWidget>

namespace hashlamp {

/// The mark that stands for a series, in the middle of `box`.
void paintSwatch(QPainter& painter, const PlotSeries& series, const QRectF& box, const QPalette& palette);

/// Qt Charts' own legend reads names as markup and cuts them short. This one keeps them plain, and wraps.
class PlotLegend : public QWidget {
    Q_OBJECT
public:
    explicit PlotLegend(QWidget* parent = nullptr);

    void setPlot(const Plot& plot);
    int heightForWidth(int width) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<QRect> arrange(int width) const;

    std::vector<PlotSeries> m_entries; ///< Without their points.
};

} // namespace hashlamp
