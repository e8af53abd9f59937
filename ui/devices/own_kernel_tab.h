#pragma once

#include "ui/devices/device_tab.h"

class QLineEdit;
class QPushButton;

namespace hashlamp {

class RateBars;

/// Tests the user's own kernel file, shows its rate beside ours, and lets it mine once it has passed.
class OwnKernelTab : public DeviceTab {
    Q_OBJECT
public:
    OwnKernelTab(WindowContext& context, const DeviceInfo& device);

private:
    QString path() const;
    bool canAdopt() const;
    void compare();
    void toggleUse();
    void showUse();

    QLineEdit* m_path;
    QPushButton* m_use;
    RateBars* m_bars;
    QString m_passed;
};

} // namespace hashlamp
