#pragma once

#include "ui/kit/page.h"

#include <QTimer>

class QStackedWidget;

namespace hashlamp {

class LogView;
struct WindowContext;

class LogPage : public Page {
    Q_OBJECT
public:
    explicit LogPage(WindowContext& context, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addOptions();
    bool showsTrace() const;
    LogView& current() const;
    void catchUp();

    WindowContext& m_context;
    LogView* m_events;
    LogView* m_trace;
    QStackedWidget* m_views;

    /// The views poll, so that a flood of lines costs one repaint and none while the page is hidden.
    QTimer m_poll;
};

} // namespace hashlamp
