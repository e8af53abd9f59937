#pragma once

#include "ui/session/notices.h"

#include <QWidget>

class QPushButton;

namespace hashlamp {

class Banner;

/// Shows the gravest notice above the page.
class NoticeBar : public QWidget {
    Q_OBJECT
public:
    NoticeBar(Notices& notices, Navigator& navigator, QWidget* parent = nullptr);

private:
    void refresh();

    Notices& m_notices;
    Notice m_shown;
    Banner* m_banner;
    QPushButton* m_open;
};

} // namespace hashlamp
