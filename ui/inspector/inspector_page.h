#pragma once

#include "ui/kit/page.h"

namespace hashlamp {

struct WindowContext;

class InspectorPage : public Page {
    Q_OBJECT
public:
    explicit InspectorPage(WindowContext& context, QWidget* parent = nullptr);
};

} // namespace hashlamp
