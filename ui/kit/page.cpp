#include "ui/kit/page.h"

#include "ui/kit/label.h"

#include <QScrollArea>

namespace hashlamp {
namespace {

void collectControls(QLayout* layout, QList<QWidget*>& controls);

void collectControls(QWidget& widget, QList<QWidget*>& controls)
{
    if ((widget.focusPolicy() & Qt::TabFocus) != 0 && widget.focusProxy() == nullptr) {
        controls << &widget;
    }
    const auto* area = qobject_cast<QScrollArea*>(&widget);
    collectControls(area != nullptr ? area->widget()->layout() : widget.layout(), controls);
}

void collectControls(QLayout* layout, QList<QWidget*>& controls)
{
    for (int index = 0; layout != nullptr && index < layout->count(); ++index) {
        if (QWidget* widget = layout->itemAt(index)->widget()) {
            collectControls(*widget, controls);
        } else {
            collectControls(layout->itemAt(index)->layout(), controls);
        }
    }
}

} // namespace

Page::Page(const QString& title, const QString& subtitle, Body body, QWidget* parent)
    : QWidget(parent), m_header(new QHBoxLayout), m_body(new QVBoxLayout)
{
    constexpr int margin = 20;
    setAccessibleName(title);

    auto* titles = new QVBoxLayout;
    titles->setSpacing(1);
    titles->addWidget((new Label(title, Label::Role::Title))->elided());
    titles->addWidget((new Label(subtitle, Label::Role::Muted))->elided());
    m_header->setContentsMargins(margin, 14, margin, 10);
    m_header->setSpacing(8);
    m_header->addLayout(titles, 1);
    m_body->setContentsMargins(margin, 2, margin, 16);
    m_body->setSpacing(12);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(m_header);
    if (body == Body::Scrolls) {
        layout->addWidget(makeScrollArea(m_body), 1);
    } else {
        layout->addLayout(m_body, 1);
    }
}

void Page::addToHeader(QWidget* widget)
{
    m_header->addWidget(widget, 0, Qt::AlignVCenter);
}

QScrollArea* makeScrollArea(QLayout* content)
{
    auto* holder = new QWidget;
    holder->setLayout(content);
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(holder);
    area->setAccessibleName(Page::tr("Scrolling area"));
    holder->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

bool isInView(const QWidget& widget)
{
    return widget.isVisible() && !widget.window()->isMinimized();
}

void followLayoutWithTab(QWidget& root)
{
    QList<QWidget*> controls;
    collectControls(root, controls);
    for (qsizetype index = 1; index < controls.size(); ++index) {
        QWidget::setTabOrder(controls[index - 1], controls[index]);
    }
}

} // namespace hashlamp
