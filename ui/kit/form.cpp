#include "ui/kit/form.h"

namespace hashlamp {

QFormLayout* makeForm()
{
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::ExpandingFieldsGrow);
    form->setLabelAlignment(Qt::AlignLeft);
    form->setHorizontalSpacing(14);
    form->setVerticalSpacing(9);
    return form;
}

void addField(QFormLayout& form, const QString& label, QWidget* field, Label* hint, QWidget* button)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(field);
    if (button != nullptr) {
        row->addWidget(button);
    }
    // A narrow field leaves room for its help beside it.
    const bool wide = (field->sizePolicy().expandingDirections() & Qt::Horizontal) != 0;
    auto* column = new QVBoxLayout;
    column->setSpacing(3);
    column->addLayout(row);
    if (hint != nullptr && wide) {
        column->addWidget(hint);
    } else if (hint != nullptr) {
        row->addWidget(hint, 1);
    }
    auto* name = (new Label(label))->unwrapped();
    name->setBuddy(field);
    name->setFixedHeight(field->sizeHint().height());
    form.addRow(name, column);
}

Label* makeHint(const QString& text)
{
    auto* hint = new Label(text, Label::Role::Caption);
    hint->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    hint->setWordWrap(true);
    return hint;
}

void setHint(Label& hint, const QString& text, Tone tone)
{
    hint.showText(text);
    hint.setTone(tone);
}

} // namespace hashlamp
