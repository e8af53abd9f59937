#include "ui/dashboard/fact_list.h"

#include "ui/kit/label.h"

#include <QGridLayout>

namespace hashlamp {

FactList::FactList(QWidget* parent) : QWidget(parent), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setVerticalSpacing(5);
    m_grid->setColumnStretch(1, 1);
}

void FactList::setFacts(const Facts& facts)
{
    for (int row = m_grid->count() / 2; row < facts.size(); ++row) {
        auto* value = (new Label)->elided();
        value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_grid->addWidget((new Label({}, Label::Role::Muted))->unwrapped(), row, 0);
        m_grid->addWidget(value, row, 1);
    }
    const auto cell = [this](int row, int column) {
        return static_cast<Label*>(m_grid->itemAtPosition(row, column)->widget());
    };
    for (int row = 0; row < m_grid->count() / 2; ++row) {
        cell(row, 0)->showText(facts.value(row).first);
        cell(row, 1)->showText(facts.value(row).second);
    }
    setHidden(facts.isEmpty());
}

} // namespace hashlamp
