#include "ui/kit/finding_view.h"

#include <QPlainTextEdit>

namespace hashlamp {

FindingView::FindingView(const Finding& finding, QWidget* parent) : Card({}, parent)
{
    setAccessibleName(finding.cause);
    auto* words = new QVBoxLayout;
    words->setSpacing(6);
    words->addWidget((new Label(finding.cause, Label::Role::Strong))->selectable());
    if (!finding.remedy.isEmpty()) {
        words->addWidget((new Label(finding.remedy))->selectable());
    }
    if (!finding.evidence.isEmpty()) {
        constexpr qsizetype charactersPerLine = 70;
        QPlainTextEdit* evidence = makeCodeView(tr("Evidence"), finding.evidence);
        const qsizetype lines =
            1 + finding.evidence.count('\n') + finding.evidence.size() / charactersPerLine;
        evidence->setFixedHeight(evidence->fontMetrics().lineSpacing() * std::min<qsizetype>(lines, 6) + 14);
        words->addWidget(evidence);
    }
    words->addWidget((new Label(finding.id, Label::Role::Caption))->selectable());

    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(new GlyphView(glyphOf(finding.severity), toneOf(finding.severity)), 0, Qt::AlignTop);
    row->addLayout(words, 1);
    body()->addLayout(row);
}

QPlainTextEdit* makeCodeView(const QString& name, const QString& text)
{
    auto* view = new QPlainTextEdit(text);
    view->setAccessibleName(name);
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view->setFont(monospaceFont());
    return view;
}

} // namespace hashlamp
