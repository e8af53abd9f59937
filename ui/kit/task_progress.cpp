#include "ui/kit/task_progress.h"

#include "ui/kit/buttons.h"
#include "ui/kit/label.h"

#include <QGridLayout>
#include <QProgressBar>

namespace hashlamp {

TaskProgress::TaskProgress(BackgroundTask& task, QWidget* parent)
    : QWidget(parent), m_bar(new QProgressBar), m_step((new Label({}, Label::Role::Muted))->elided()),
      m_cancel(makeButton(tr("Cancel"), [this, &task] {
          task.cancel();
          m_cancel->setEnabled(false);
          m_step->setText(tr("Cancelling…"));
      }))
{
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setRange(0, 1000);
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(8);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(4);
    layout->addWidget(m_step, 0, 0);
    layout->addWidget(m_bar, 1, 0);
    layout->addWidget(m_cancel, 0, 1, 2, 1);
    layout->setColumnStretch(0, 1);
    hide();

    connect(&task, &BackgroundTask::progressed, this, [this](double fraction, const QString& step) {
        m_bar->setValue(qRound(fraction * m_bar->maximum()));
        if (m_cancel->isEnabled()) {
            m_step->setText(step);
        }
    });
}

void TaskProgress::begin(const QString& step)
{
    m_bar->setValue(0);
    m_step->setText(step);
    m_cancel->setEnabled(true);
    show();
}

} // namespace hashlamp
