#pragma once

#include "ui/kit/label.h"

#include <QFormLayout>

namespace hashlamp {

/// Labels on the left and fields that fill the rest, the same under every style.
QFormLayout* makeForm();

/// Adds a labelled field, with a line of help below it and perhaps a button beside it.
void addField(QFormLayout& form, const QString& label, QWidget* field, Label* hint = nullptr,
              QWidget* button = nullptr);

/// A line of help for addField().
Label* makeHint(const QString& text = {});
void setHint(Label& hint, const QString& text, Tone tone = Tone::Muted);

} // namespace hashlamp
