#include "ui/kit/empty_state.h"

#include <QBoxLayout>

namespace hashlamp {

EmptyState::EmptyState(Glyph glyph, const QString& title, const QString& advice, QWidget* parent)
    : QWidget(parent), m_title(new Label(title, Label::Role::Heading)),
      m_advice(new Label(advice, Label::Role::Muted)), m_buttons(new QHBoxLayout)
{
    m_title->setAlignment(Qt::AlignCenter);
    m_advice->setAlignment(Qt::AlignCenter);
    m_buttons->setContentsMargins(0, 6, 0, 0);
    m_buttons->addStretch();
    m_buttons->addStretch();

    auto* column = new QVBoxLayout;
    column->setSpacing(6);
    column->addStretch();
    column->addWidget(new GlyphView(glyph, Tone::Muted, 36), 0, Qt::AlignHCenter);
    column->addWidget(m_title);
    column->addWidget(m_advice);
    column->addLayout(m_buttons);
    column->addStretch();

    auto* layout = new QHBoxLayout(this);
    layout->addStretch(1);
    layout->addLayout(column, 4);
    layout->addStretch(1);
}

void EmptyState::setText(const QString& title, const QString& advice)
{
    m_title->setText(title);
    m_advice->setText(advice);
}

void EmptyState::addButton(QWidget* button)
{
    m_buttons->insertWidget(m_buttons->count() - 1, button);
}

} // namespace hashlamp
