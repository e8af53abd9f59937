#pragma once

#include "ui/kit/page.h"

namespace hashlamp {

struct WindowContext;

class DashboardPage : public Page {
    Q_OBJECT
public:
    explicit DashboardPage(WindowContext& context, QWidget* parent = nullptr);
};

} // namespace hashlamp
