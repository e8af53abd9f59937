#pragma once

#include "ui/theme/icons.h"

#include <QLabel>

namespace hashlamp {

/// Shows plain text only, so that words from a pool or a driver can never be markup. It wraps unless told
/// otherwise, and never makes its window wider.
class Label : public QLabel {
    Q_OBJECT
public:
    enum class Role { Body, Muted, Caption, Strong, Heading, Title, Figure, Code };

    explicit Label(const QString& text = {}, Role role = Role::Body, QWidget* parent = nullptr);

    void setTone(Tone tone);

    /// Keeps it to one line that ends in "…" if it must; the tool tip then has the whole text.
    Label* elided();

    /// Keeps it to one line at its full width, for short texts of our own.
    Label* unwrapped();

    /// Lets the mouse select its text.
    Label* selectable();

    /// Sets the text, and hides the label while there is none.
    void showText(const QString& text);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void applyTone();

    Tone m_tone = Tone::Normal;
    bool m_elided = false;
};

/// A word or two in a tinted pill: "Mining", "Earns nothing".
class Badge : public QLabel {
    Q_OBJECT
public:
    explicit Badge(const QString& text = {}, Tone tone = Tone::Muted, QWidget* parent = nullptr);

    void set(const QString& text, Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone;
};

class GlyphView : public QWidget {
    Q_OBJECT
public:
    GlyphView(Glyph glyph, Tone tone, int size = 18, QWidget* parent = nullptr);

    void set(Glyph glyph, Tone tone);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Glyph m_glyph;
    Tone m_tone;
};

class Logo : public QWidget {
    Q_OBJECT
public:
    explicit Logo(int size, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon = applicationIcon();
};

/// Qt reads tool tips as markup when they look like it. This keeps any text as it is, and wraps it.
QString plainToolTip(const QString& text);

} // namespace hashlamp
