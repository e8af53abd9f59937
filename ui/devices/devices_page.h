#pragma once

#include "ui/kit/page.h"

namespace hashlamp {

struct WindowContext;

class DevicesPage : public Page {
    Q_OBJECT
public:
    explicit DevicesPage(WindowContext& context, QWidget* parent = nullptr);
};

} // namespace hashlamp
