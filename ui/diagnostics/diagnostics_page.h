#pragma once

#include "ui/kit/page.h"

namespace hashlamp {

struct WindowContext;

class DiagnosticsPage : public Page {
    Q_OBJECT
public:
    explicit DiagnosticsPage(WindowContext& context, QWidget* parent = nullptr);
};

} // namespace hashlamp
