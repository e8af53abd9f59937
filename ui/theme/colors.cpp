#include "ui/theme/colors.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QGuiApplication>

#include <array>

namespace hashlamp {

Tone toneOf(Severity severity)
{
    return severity == Severity::Error     ? Tone::Bad
           : severity == Severity::Warning ? Tone::Warning
                                           : Tone::Info;
}

bool isDark(const QPalette& palette)
{
    return palette.color(QPalette::Window).lightness() < 128;
}

QColor toneColor(Tone tone, const QPalette& palette)
{
    const bool dark = isDark(palette);
    const QColor text = palette.color(QPalette::Active, QPalette::Text);
    switch (tone) {
    case Tone::Muted:
        return mixColors(text, palette.color(QPalette::Active, QPalette::Base), 0.34);
    case Tone::Accent:
        return dark ? 0xf7b13c : 0x9c5a00;
    case Tone::Info:
        return dark ? 0x7ab7ff : 0x1a5fb4;
    case Tone::Good:
        return dark ? 0x5fd08a : 0x17753c;
    case Tone::Warning:
        return dark ? 0xf0c050 : 0x8a6100;
    case Tone::Bad:
        return dark ? 0xff8a80 : 0xc0262b;
    case Tone::Normal:
        break;
    }
    return text;
}

QColor toneBackground(Tone tone, const QPalette& palette)
{
    const bool amber = tone == Tone::Accent || tone == Tone::Warning;
    return mixColors(palette.color(QPalette::Active, QPalette::Base),
                     amber ? lampColor() : toneColor(tone, palette), amber ? 0.16 : 0.11);
}

QColor seriesColor(int index, const QPalette& palette)
{
    constexpr std::array<QRgb, 8> onLight{0x2a6fd6, 0x8a4fd0, 0x0d8a8a, 0xc93a86,
                                          0x5f8414, 0xb8561c, 0x4d55c4, 0x7a6655};
    constexpr std::array<QRgb, 8> onDark{0x62a5ff, 0xb98cf5, 0x3ecfcf, 0xf57ab8,
                                         0xa5cf4f, 0xf5925c, 0x939bff, 0xc4ad99};
    return (isDark(palette) ? onDark : onLight)[static_cast<std::size_t>(index) % onLight.size()];
}

QColor lampColor()
{
    return 0xf5a623;
}

QColor lampTextColor()
{
    return 0x241700;
}

QColor borderColor(const QPalette& palette)
{
    return mixColors(palette.color(QPalette::Active, QPalette::Base),
                     palette.color(QPalette::Active, QPalette::Text), 0.13);
}

QColor mixColors(const QColor& from, const QColor& to, double fraction)
{
    const auto blend = [=](int first, int second) { return qRound(first + (second - first) * fraction); };
    return {blend(from.red(), to.red()), blend(from.green(), to.green()), blend(from.blue(), to.blue())};
}

QFont scaledFont(double factor, QFont::Weight weight)
{
    QFont font = QGuiApplication::font();
    font.setPointSizeF(QFontInfo(font).pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

QFont monospaceFont()
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(scaledFont(0.95).pointSizeF());
    return font;
}

} // namespace hashlamp
