#pragma once

#include <QWidget>

class QVBoxLayout;

namespace hashlamp {

struct DeviceInfo;
struct WindowContext;

/// Lists the devices that would mine, and gives each its known-answer test. That also compiles its kernel, so
/// the first share comes sooner.
class DeviceCheck : public QWidget {
    Q_OBJECT
public:
    explicit DeviceCheck(WindowContext& context, QWidget* parent = nullptr);

private:
    void refresh();
    void addDevice(const DeviceInfo& device);

    WindowContext& m_context;
    QVBoxLayout* m_list;
};

} // namespace hashlamp
