#pragma once

#include "ui/devices/device_tab.h"

class QComboBox;
class QFormLayout;
class QSpinBox;

namespace hashlamp {

/// "Quiet", "Balanced" and "Full", in the order of Intensity::Level.
QStringList intensityNames();

/// One device's intensity, and the numbers that cgminer's and Phoenix's users know. A value that the device
/// cannot meet is refused, with its limit, and not stored.
class OptionsTab : public DeviceTab {
    Q_OBJECT
public:
    OptionsTab(WindowContext& context, const DeviceInfo& device);

private:
    /// One option's field, and how its value passes to and from the settings.
    struct Binding {
        std::function<void(const DeviceSettings&)> show;
        std::function<void(DeviceSettings&)> read;
    };

    void addIntensity(QFormLayout& form);
    void addKernelOptions(QFormLayout& form);
    void addCpuOptions(QFormLayout& form);

    template <typename Value>
    void addChoice(QFormLayout& form, const QString& label, const QString& hint, Value SearchOptions::*option,
                   const QList<std::pair<QString, Value>>& choices);

    void showSettings(const DeviceSettings& settings);
    void apply();

    std::vector<Binding> m_bindings;
    DeviceSettings m_shown;
};

} // namespace hashlamp
