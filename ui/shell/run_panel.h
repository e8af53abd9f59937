#pragma once

#include <QWidget>

namespace hashlamp {

class Badge;
class Label;
class PrimaryButton;
struct WindowContext;

/// The Start/Stop button, under the status in plain words and the rate.
class RunPanel : public QWidget {
    Q_OBJECT
public:
    explicit RunPanel(WindowContext& context, QWidget* parent = nullptr);

private:
    void refresh();

    WindowContext& m_context;
    Badge* m_practice;
    Label* m_status;
    Label* m_detail;
    PrimaryButton* m_button;
};

} // namespace hashlamp
