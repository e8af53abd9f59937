#include "ui/inspector/hex_view.h"

#include "ui/kit/label.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <QtMath>

namespace hashlamp {

HexView::HexView(const QString& name, std::vector<HexSpan> spans, QWidget* parent) : QWidget(parent)
{
    setAccessibleName(name);
    setFont(monospaceFont());
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Copy"), this, [this] { QGuiApplication::clipboard()->setText(text()); });
    setSpans(std::move(spans));
}

void HexView::setSpans(std::vector<HexSpan> spans)
{
    m_spans = std::move(spans);
    setAccessibleDescription(text());
    updateGeometry();
    update();
}

QString HexView::text() const
{
    QString whole;
    for (const HexSpan& span : m_spans) {
        whole += span.text;
    }
    return whole;
}

QSize HexView::sizeHint() const
{
    return {qCeil(cell().width() * std::min<qsizetype>(text().size() + 1, 65)), qCeil(cell().height())};
}

QSize HexView::minimumSizeHint() const
{
    return {qCeil(cell().width() * 8), qCeil(cell().height())};
}

int HexView::heightForWidth(int width) const
{
    const std::vector<Piece> pieces = layOut(width);
    return qCeil(pieces.empty() ? cell().height() : pieces.back().box.bottom());
}

QSizeF HexView::cell() const
{
    const QFontMetricsF metrics(font());
    return {metrics.horizontalAdvance('0'), std::ceil(metrics.height()) + 4};
}

std::vector<HexView::Piece> HexView::layOut(int width) const
{
    const QSizeF size = cell();
    const qsizetype columns = std::max(2, static_cast<int>(width / size.width()) / 2 * 2);
    std::vector<Piece> pieces;
    qsizetype position = 0;
    for (const HexSpan& span : m_spans) {
        for (qsizetype done = 0; done < span.text.size();) {
            const qsizetype row = position / columns;
            const qsizetype column = position % columns;
            const QString text = span.text.mid(done, columns - column);
            pieces.push_back(
                {&span,
                 text,
                 {column * size.width(), row * size.height(), text.size() * size.width(), size.height()}});
            done += text.size();
            position += text.size();
        }
    }
    return pieces;
}

bool HexView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    for (const Piece& piece : layOut(width())) {
        if (piece.box.contains(help->pos()) && !piece.span->tip.isEmpty()) {
            QToolTip::showText(help->globalPos(), plainToolTip(piece.span->tip), this, piece.box.toRect());
        }
    }
    return true;
}

void HexView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Piece& piece : layOut(width())) {
        const Tone* tone = std::get_if<Tone>(&piece.span->color);
        const QColor ink = tone != nullptr ? toneColor(*tone, palette())
                                           : seriesColor(std::get<int>(piece.span->color), palette());
        if (tone == nullptr || (*tone != Tone::Normal && *tone != Tone::Muted)) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(mixColors(palette().color(QPalette::Base), ink, 0.13));
            painter.drawRoundedRect(piece.box.adjusted(0, 1, 0, -1), 3, 3);
        }
        painter.setPen(ink);
        painter.drawText(piece.box, Qt::AlignVCenter | Qt::TextDontClip, piece.text);
    }
}

} // namespace hashlamp
