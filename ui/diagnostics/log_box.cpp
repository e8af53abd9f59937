#include "ui/diagnostics/log_box.h"

#include "ui/theme/colors.h"

#include <QMimeData>

namespace hashlamp {

LogBox::LogBox(QWidget* parent) : QPlainTextEdit(parent)
{
    setAccessibleName(tr("Log to explain"));
    setPlaceholderText(tr("Paste the output of any OpenCL program here, or drop its file."));
    setFont(monospaceFont());
    setLineWrapMode(QPlainTextEdit::NoWrap);
    setTabChangesFocus(true);
}

bool LogBox::canInsertFromMimeData(const QMimeData* source) const
{
    return source->hasUrls() || source->hasText();
}

void LogBox::insertFromMimeData(const QMimeData* source)
{
    constexpr qsizetype longestShown = 100'000;
    const QUrl url = source->urls().value(0);
    const QString text = source->text();
    if (url.isLocalFile()) {
        emit fileDropped(url.toLocalFile());
    } else if (text.size() > longestShown) {
        emit longTextPasted(text);
    } else {
        insertPlainText(text);
    }
}

} // namespace hashlamp
