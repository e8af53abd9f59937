#include "ui/devices/rate_bars.h"

#include "core/base/format.h"
#include "ui/kit/label.h"
#include "ui/kit/tables.h"
#include "ui/theme/flat_style.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace hashlamp {
namespace {

enum RateColumn { RateNameColumn, RateBarColumn, RateValueColumn, RateNoteColumn };
enum RateRole { BarFractionRole = Qt::UserRole, BarHighlightRole };

class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        QRectF bar = option.rect.adjusted(4, 6, -8, -6);
        bar.setWidth(bar.width() * index.data(BarFractionRole).toDouble());
        const QColor plain =
            mixColors(option.palette.color(QPalette::Base), seriesColor(0, option.palette), 0.55);
        paintRoundedBox(*painter, bar, index.data(BarHighlightRole).toBool() ? lampColor() : plain, {}, 3);
    }
};

} // namespace

RateBars::RateBars(const QString& subject, QWidget* parent) : QTreeWidget(parent)
{
    styleTable(*this, tr("Measured rates"));
    setRootIsDecorated(false);
    setHeaderLabels({subject, {}, tr("Rate"), {}});
    setItemDelegateForColumn(RateBarColumn, new BarDelegate(this));
    setMinimumHeight(130);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(RateBarColumn, QHeaderView::Stretch);
    hide();
}

void RateBars::setBars(const std::vector<RateBar>& bars)
{
    double fastest = 1;
    for (const RateBar& bar : bars) {
        fastest = std::max(fastest, bar.hashesPerSecond);
    }
    clear();
    for (const RateBar& bar : bars) {
        const QString rate = bar.hashesPerSecond > 0 ? formatHashrate(bar.hashesPerSecond) : "–";
        auto* row = new QTreeWidgetItem(this, {bar.name, {}, rate, singleLine(bar.note)});
        row->setData(RateBarColumn, BarFractionRole, bar.hashesPerSecond / fastest);
        row->setData(RateBarColumn, BarHighlightRole, bar.highlighted);
        row->setToolTip(RateNameColumn, plainToolTip(bar.name));
        row->setToolTip(RateNoteColumn, plainToolTip(bar.note));
    }
    for (const auto& [column, widest] :
         {std::pair(RateNameColumn, 360), {RateValueColumn, 120}, {RateNoteColumn, 150}}) {
        setColumnWidth(column, std::min(sizeHintForColumn(column) + 8, widest));
    }
    setVisible(!bars.empty());
}

} // namespace hashlamp
