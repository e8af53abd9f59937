#pragma once

#include <QTreeView>

#include <functional>

class QLineEdit;

namespace hashlamp {

/// The look and the keys that every table has: no frame, whole rows, and a name for screen readers.
void styleTable(QTreeView& table, const QString& name);

/// Makes Ctrl+C in the table copy `text()`, and not the one cell that Qt would.
void onCopy(QTreeView& table, const std::function<QString()>& text);

/// A field with a magnifier and a clear button, that Ctrl+F leads to while it is in view.
QLineEdit* makeSearchField(const QString& name);

} // namespace hashlamp
