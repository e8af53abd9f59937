#pragma once

#include "ui/session/navigator.h"

#include <QWidget>

class QListWidget;

namespace hashlamp {

/// "Dashboard", "Devices" and so on.
QString pageTitle(PageId page);

/// The list of pages, with `footer` below it.
class Sidebar : public QWidget {
    Q_OBJECT
public:
    explicit Sidebar(QWidget* footer, QWidget* parent = nullptr);

    void setCurrent(PageId page);

signals:
    void pageChosen(hashlamp::PageId page);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QListWidget* m_list;
};

} // namespace hashlamp
