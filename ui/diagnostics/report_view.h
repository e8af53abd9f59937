#pragma once

#include <QWidget>

class QPlainTextEdit;

namespace hashlamp {

class Checkup;
class Label;
struct WindowContext;

/// The support report, made anew each time that it is shown. It runs the checks if they have not run.
class ReportView : public QWidget {
    Q_OBJECT
public:
    ReportView(WindowContext& context, Checkup& checkup, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void gatherPasswords();
    void refresh();

    WindowContext& m_context;
    Checkup& m_checkup;
    Label* m_status;
    QPlainTextEdit* m_text;
    QStringList m_passwords;
    int m_awaitedPools = 0;
};

} // namespace hashlamp
