#pragma once

#include <QDialog>

class QButtonGroup;
class QPushButton;
class QStackedWidget;

namespace hashlamp {

class ConnectionPanel;
class Label;
class PoolForm;
struct WindowContext;

/// Checks the devices, asks what to mine for, tests the connection and, if the user says so, starts. It
/// deletes itself when closed.
class FirstRunWizard : public QDialog {
    Q_OBJECT
public:
    FirstRunWizard(WindowContext& context, QWidget* parent);

private:
    enum Step { DevicesStep, ChoiceStep, ServerStep };
    enum Choice { Practice, Pool, Node };
    enum class Test { NotRun, Passed, Failed };

    void addStep(const QList<QWidget*>& widgets);
    void addChoiceStep();
    QLayout* makeButtonRow();
    void importSettings();
    void goTo(int step);
    void setTest(Test test);
    void showButtons();
    void proceed();
    void startTest();
    bool savePool();

    WindowContext& m_context;
    Label* m_progress;
    Label* m_title;
    Label* m_lead;
    QStackedWidget* m_steps;
    QButtonGroup* m_choice;
    PoolForm* m_form;
    ConnectionPanel* m_panel;
    QPushButton* m_back = nullptr;
    QPushButton* m_saveOnly = nullptr;
    QPushButton* m_next = nullptr;
    Test m_test = Test::NotRun;
};

} // namespace hashlamp
