#pragma once

#include "ui/kit/page.h"

namespace hashlamp {

struct WindowContext;

class SettingsPage : public Page {
    Q_OBJECT
public:
    explicit SettingsPage(WindowContext& context, QWidget* parent = nullptr);
};

} // namespace hashlamp
