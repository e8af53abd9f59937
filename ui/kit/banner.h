#pragma once

#include "ui/kit/label.h"

#include <functional>

class QHBoxLayout;

namespace hashlamp {

/// A tinted strip with a message and, if wanted, buttons. It is hidden while it has no message.
class Banner : public QWidget {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent = nullptr);

    void showMessage(Tone tone, const QString& text);
    void clear() { showMessage(Tone::Info, {}); }
    QString text() const { return m_text->text(); }

    /// Puts a button at its right end.
    void addWidget(QWidget* widget);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Info;
    QHBoxLayout* m_layout;
    GlyphView* m_glyph;
    Label* m_text;
};

} // namespace hashlamp
