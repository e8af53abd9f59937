#include "tests/ui/harness/widget_text.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTextEdit>
#include <QTreeView>

namespace hashlamp::test {
namespace {

QStringList spokenNames(const QWidget& widget)
{
    QStringList names{widget.accessibleName()};
    if (const auto* button = qobject_cast<const QAbstractButton*>(&widget)) {
        names << button->text().remove('&');
    }
    for (const QLabel* label : widget.window()->findChildren<QLabel*>()) {
        if (label->buddy() == &widget) {
            names << label->text().remove('&').remove(':');
        }
    }
    names.removeAll({});
    return names;
}

void addRows(const QAbstractItemView& view, const QModelIndex& parent, QStringList& rows)
{
    const QAbstractItemModel& model = *view.model();
    const auto* tree = qobject_cast<const QTreeView*>(&view);
    for (int row = 0; row < model.rowCount(parent); ++row) {
        if (tree != nullptr && tree->isRowHidden(row, parent)) {
            continue;
        }
        QStringList cells;
        for (int column = 0; column < model.columnCount(parent); ++column) {
            cells << model.index(row, column, parent).data().toString();
        }
        rows << cells.join('\t');
        if (tree != nullptr) {
            addRows(view, model.index(row, 0, parent), rows);
        }
    }
}

/// The inner parts of a control go by the control's name.
bool isPartOfAControl(const QWidget& widget)
{
    const QWidget* parent = widget.parentWidget();
    return qobject_cast<const QAbstractSpinBox*>(parent) != nullptr ||
           qobject_cast<const QComboBox*>(parent) != nullptr ||
           qobject_cast<const QLineEdit*>(parent) != nullptr ||
           qobject_cast<const QAbstractScrollArea*>(parent) != nullptr;
}

} // namespace

QList<QWidget*> visibleWidgets(const QWidget& root)
{
    QList<QWidget*> widgets = root.findChildren<QWidget*>();
    widgets.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
    return widgets;
}

QStringList namesOf(const QWidget& widget)
{
    return spokenNames(widget) << widget.objectName();
}

QStringList wordsOn(const QWidget& widget)
{
    if (const auto* line = qobject_cast<const QLineEdit*>(&widget)) {
        return {line->displayText()};
    }
    if (const auto* box = qobject_cast<const QPlainTextEdit*>(&widget)) {
        return {box->toPlainText()};
    }
    if (const auto* box = qobject_cast<const QTextEdit*>(&widget)) {
        return {box->toPlainText()};
    }
    if (const auto* combo = qobject_cast<const QComboBox*>(&widget)) {
        return {combo->currentText()};
    }
    if (const auto* view = qobject_cast<const QAbstractItemView*>(&widget)) {
        QStringList rows;
        if (view->model() != nullptr && qobject_cast<const QHeaderView*>(view) == nullptr) {
            addRows(*view, {}, rows);
        }
        return rows;
    }
    return {widget.property("text").toString()};
}

QStringList unnamedControls(const QWidget& root)
{
    QStringList unnamed;
    for (const QWidget* widget : visibleWidgets(root)) {
        const bool speaksForItself =
            widget->inherits("QTabBar") || widget->inherits("QTabWidget") || widget->inherits("QLabel");
        if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !speaksForItself && !isPartOfAControl(*widget) &&
            spokenNames(*widget).isEmpty()) {
            unnamed << widget->metaObject()->className();
        }
    }
    return unnamed;
}

} // namespace hashlamp::test
