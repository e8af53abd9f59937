#pragma once

#include "core/base/background_task.h"

#include <QWidget>

class QProgressBar;

namespace hashlamp {

class Label;

/// A task's progress, its current step and a Cancel button. It shows from begin() until hide().
class TaskProgress : public QWidget {
    Q_OBJECT
public:
    explicit TaskProgress(BackgroundTask& task, QWidget* parent = nullptr);

    void begin(const QString& step);

private:
    QProgressBar* m_bar;
    Label* m_step;
    QWidget* m_cancel;
};

} // namespace hashlamp
