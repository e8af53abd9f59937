#pragma once

#include "ui/devices/device_tab.h"

class QPlainTextEdit;

namespace hashlamp {

class SegmentedControl;

/// What the driver made of the kernel: its log, its registers and its binary.
class KernelReportTab : public DeviceTab {
    Q_OBJECT
public:
    KernelReportTab(WindowContext& context, const DeviceInfo& device);

private:
    void build();
    void showReport(const KernelReport& report);

    KernelReport m_report;
    SegmentedControl* m_mode;
    QWidget* m_save;
    QPlainTextEdit* m_text;
};

} // namespace hashlamp
