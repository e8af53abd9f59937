#pragma once

#include "ui/kit/page.h"

namespace hashlamp {

struct WindowContext;

class LogPage : public Page {
    Q_OBJECT
public:
    explicit LogPage(WindowContext& context, QWidget* parent = nullptr);
};

} // namespace hashlamp
