#include "ui/kit/tables.h"

#include "ui/theme/icons.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QShortcut>

namespace hashlamp {

void styleTable(QTreeView& table, const QString& name)
{
    table.setAccessibleName(name);
    table.setFrameShape(QFrame::NoFrame);
    table.setUniformRowHeights(true);
    table.setAllColumnsShowFocus(true);
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.header()->setSectionsMovable(false);
}

void onCopy(QTreeView& table, const std::function<QString()>& text)
{
    new QShortcut(
        QKeySequence::Copy, &table, [text] { QGuiApplication::clipboard()->setText(text()); },
        Qt::WidgetShortcut);
}

QLineEdit* makeSearchField(const QString& name)
{
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(name);
    field->setClearButtonEnabled(true);
    field->addAction(glyphIcon(Glyph::Magnifier, Tone::Muted), QLineEdit::LeadingPosition);
    new QShortcut(QKeySequence::Find, field, [field] {
        field->setFocus();
        field->selectAll();
    });
    return field;
}

} // namespace hashlamp
