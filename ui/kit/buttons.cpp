#include "ui/kit/buttons.h"

#include "ui/kit/label.h"
#include "ui/theme/flat_style.h"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace hashlamp {
namespace {

constexpr int buttonGlyphSize = 15;
constexpr int buttonGlyphGap = 7;

class Segment : public QAbstractButton {
public:
    explicit Segment(const QString& text)
    {
        setText(text);
        setCheckable(true);
        setAttribute(Qt::WA_Hover);
    }

    QSize sizeHint() const override
    {
        return fontMetrics().size(Qt::TextShowMnemonic, text()) + QSize(18, 8);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        if (isChecked() || hasKeyboardFocus(*this)) {
            const QColor border =
                hasKeyboardFocus(*this) ? toneColor(Tone::Accent, palette()) : borderColor(palette());
            paintRoundedBox(painter, rect(), palette().color(QPalette::Button), border, 5);
        }
        const Tone tone = isEnabled() && (isChecked() || underMouse()) ? Tone::Normal : Tone::Muted;
        painter.setPen(toneColor(tone, palette()));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextHideMnemonic, text());
    }
};

} // namespace

QPushButton* makeButton(const QString& text, const std::function<void()>& action)
{
    auto* button = new QPushButton(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, action);
    return button;
}

QAbstractButton* makeGlyphButton(Glyph glyph, const QString& name, const std::function<void()>& action)
{
    auto* button = new QToolButton;
    button->setIcon(glyphIcon(glyph));
    button->setAutoRaise(true);
    button->setToolTip(plainToolTip(name));
    button->setAccessibleName(name);
    QObject::connect(button, &QToolButton::clicked, button, action);
    return button;
}

PrimaryButton::PrimaryButton(const QString& text, const std::function<void()>& action, QWidget* parent)
    : QPushButton(text, parent)
{
    setFont(scaledFont(1, QFont::DemiBold));
    setAttribute(Qt::WA_Hover);
    connect(this, &QPushButton::clicked, this, action);
}

void PrimaryButton::setGlyph(Glyph glyph)
{
    m_glyph = glyph;
    updateGeometry();
    update();
}

void PrimaryButton::setSubdued(bool subdued)
{
    m_subdued = subdued;
    update();
}

int PrimaryButton::contentWidth() const
{
    return fontMetrics().size(Qt::TextShowMnemonic, text()).width() +
           (m_glyph ? buttonGlyphSize + buttonGlyphGap : 0);
}

QSize PrimaryButton::sizeHint() const
{
    return {std::max(contentWidth() + 30, 80), QPushButton::sizeHint().height()};
}

void PrimaryButton::paintEvent(QPaintEvent* /*event*/)
{
    const bool amber = isEnabled() && !m_subdued;
    const QColor ink = amber ? lampTextColor() : palette().color(QPalette::ButtonText);
    const QColor fill = amber ? lampColor() : palette().color(QPalette::Button);
    const double shade = isDown() ? 0.16 : underMouse() && isEnabled() ? 0.07 : 0;

    QPainter painter(this);
    paintRoundedBox(painter, rect(), mixColors(fill, ink, shade),
                    amber ? QColor() : mixColors(fill, ink, 0.24));
    if (hasKeyboardFocus(*this)) {
        paintRoundedBox(painter, rect().adjusted(2, 2, -2, -2), {}, ink, 4);
    }
    QRect content = rect().adjusted((width() - contentWidth()) / 2, 0, 0, 0);
    if (m_glyph) {
        paintGlyph(painter, *m_glyph, QRect(content.left(), 0, buttonGlyphSize, height()), ink);
        content.setLeft(content.left() + buttonGlyphSize + buttonGlyphGap);
    }
    painter.setPen(ink);
    painter.drawText(content, Qt::AlignVCenter | Qt::TextHideMnemonic, text());
}

SegmentedControl::SegmentedControl(const QString& name, const QStringList& choices, QWidget* parent)
    : QWidget(parent), m_group(new QButtonGroup(this))
{
    setAccessibleName(name);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(0);
    for (const QString& choice : choices) {
        auto* segment = new Segment(choice);
        m_group->addButton(segment, layout->count());
        layout->addWidget(segment);
    }
    setCurrent(0);
    connect(m_group, &QButtonGroup::idToggled, this, [this](int index, bool checked) {
        if (checked) {
            emit chosen(index);
        }
    });
}

int SegmentedControl::current() const
{
    return m_group->checkedId();
}

void SegmentedControl::setCurrent(int index)
{
    const QSignalBlocker quiet(this);
    m_group->button(index)->setChecked(true);
}

void SegmentedControl::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QColor window = palette().color(QPalette::Window);
    paintRoundedBox(painter, rect(), mixColors(window, Qt::black, isDark(palette()) ? 0.25 : 0.04), {}, 7);
}

} // namespace hashlamp
