#pragma once

#include "ui/kit/page.h"

namespace hashlamp {

struct WindowContext;

class PoolsPage : public Page {
    Q_OBJECT
public:
    explicit PoolsPage(WindowContext& context, QWidget* parent = nullptr);
};

} // namespace hashlamp
