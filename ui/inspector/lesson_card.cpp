#include "ui/inspector/lesson_card.h"

#include <QGridLayout>

namespace hashlamp {

LessonCard::LessonCard(const QString& title, const QString& introduction)
    : Card(title), m_grid(new QGridLayout)
{
    body()->addWidget(new Label(introduction));
    m_grid->setHorizontalSpacing(12);
    m_grid->setVerticalSpacing(0);
    m_grid->setColumnStretch(1, 1);
}

void LessonCard::placeRows()
{
    body()->addLayout(m_grid);
}

void LessonCard::showRows(const std::vector<Row>& rows)
{
    while (m_rows.size() < rows.size()) {
        addRowWidgets();
    }
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const Row row = index < rows.size() ? rows[index] : Row{};
        const RowWidgets& widgets = m_rows[index];
        widgets.name->setSpans({{' ' + row.name.text + ' ', row.name.color}});
        widgets.name->setAccessibleName(row.name.text);
        widgets.name->setFixedSize(widgets.name->sizeHint() + QSize(8, 0));
        widgets.name->setVisible(index < rows.size());
        widgets.value->showText(row.value);
        widgets.explanation->showText(row.explanation);
    }
}

void LessonCard::addRowWidgets()
{
    const RowWidgets widgets{new HexView({}), (new Label({}, Label::Role::Code))->selectable(),
                             new Label({}, Label::Role::Caption)};
    widgets.explanation->setContentsMargins(0, 0, 0, 7);
    const int line = 2 * static_cast<int>(m_rows.size());
    m_grid->addWidget(widgets.name, line, 0, Qt::AlignLeft | Qt::AlignTop);
    m_grid->addWidget(widgets.value, line, 1);
    m_grid->addWidget(widgets.explanation, line + 1, 1);
    m_rows.push_back(widgets);
}

} // namespace hashlamp
