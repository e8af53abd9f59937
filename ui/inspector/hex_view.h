#pragma once

#include "ui/theme/colors.h"

#include <QWidget>

#include <variant>
#include <vector>

namespace hashlamp {

/// A run of characters in one colour: a tone, or a series colour by its number.
struct HexSpan {
    QString text;
    std::variant<Tone, int> color = Tone::Normal;
    QString tip;
};

/// Fixed-width text in coloured runs, wrapped at whole bytes. Each run explains itself in a tool tip.
class HexView : public QWidget {
    Q_OBJECT
public:
    explicit HexView(const QString& name, std::vector<HexSpan> spans = {}, QWidget* parent = nullptr);

    void setSpans(std::vector<HexSpan> spans);
    QString text() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    int heightForWidth(int width) const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Piece {
        const HexSpan* span;
        QString text;
        QRectF box;
    };

    QSizeF cell() const;
    std::vector<Piece> layOut(int width) const;

    std::vector<HexSpan> m_spans;
};

} // namespace hashlamp
