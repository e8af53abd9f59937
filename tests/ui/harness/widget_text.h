#pragma once

#include <QWidget>

namespace hashlamp::test {

QList<QWidget*> visibleWidgets(const QWidget& root);

/// What a user or a screen reader would call it, and its object name.
QStringList namesOf(const QWidget& widget);

/// What can be read on it.
QStringList wordsOn(const QWidget& widget);

/// The classes of the visible controls that a screen reader could not name.
QStringList unnamedControls(const QWidget& root);

} // namespace hashlamp::test
