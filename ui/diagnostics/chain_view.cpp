#include "ui/diagnostics/chain_view.h"

#include "ui/kit/label.h"

#include <QGridLayout>
#include <QVBoxLayout>

namespace hashlamp {
namespace {

struct StepMark {
    Glyph glyph;
    Tone tone;
    QString word;
};

StepMark markOf(DiagnosisStep::Outcome outcome)
{
    switch (outcome) {
    case DiagnosisStep::Outcome::Passed:
        return {Glyph::Check, Tone::Good, ChainView::tr("Passed")};
    case DiagnosisStep::Outcome::Warned:
        return {Glyph::Warning, Tone::Warning, ChainView::tr("Warning")};
    case DiagnosisStep::Outcome::Failed:
        return {Glyph::Error, Tone::Bad, ChainView::tr("Failed")};
    case DiagnosisStep::Outcome::Skipped:
        break;
    }
    return {Glyph::Minus, Tone::Muted, ChainView::tr("Skipped")};
}

} // namespace

ChainView::ChainView(const std::vector<DiagnosisStep>& steps, QWidget* parent)
    : Card(tr("From the bus to a short run"), parent)
{
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(5);
    grid->setColumnStretch(2, 1);
    QString device;
    for (const DiagnosisStep& step : steps) {
        if (step.device != device) {
            device = step.device;
            Label* heading = (new Label(device, Label::Role::Strong))->elided();
            heading->setContentsMargins(0, 8, 0, 0);
            grid->addWidget(heading, grid->rowCount(), 0, 1, 4);
        }
        const int row = grid->rowCount();
        const StepMark mark = markOf(step.outcome);
        Label* word = (new Label(mark.word))->unwrapped();
        word->setTone(mark.tone);
        grid->addWidget(new GlyphView(mark.glyph, mark.tone, 16), row, 0);
        grid->addWidget((new Label(step.title))->unwrapped(), row, 1);
        grid->addWidget((new Label(step.detail, Label::Role::Muted))->elided(), row, 2);
        grid->addWidget(word, row, 3, Qt::AlignRight);
    }
    body()->addLayout(grid);
}

} // namespace hashlamp
