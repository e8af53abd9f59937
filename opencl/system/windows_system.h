#pragma once

#include "opencl/system/system_facts.h"

#include <QVariantMap>
#include <QVersionNumber>

namespace hashlamp {

/// What is read of a Windows system. Keys are under HKEY_LOCAL_MACHINE.
class WindowsView {
public:
    virtual ~WindowsView() = default;

    /// A DWORD is a uint, a string a QString and a multi-string a QStringList.
    virtual QVariantMap values(const QString& key) const = 0;

    /// The instance ids of the display adapters and software components that are present: the registry also
    /// remembers cards that were taken out.
    virtual QStringList presentDevices() const = 0;

    /// The path that Windows would load for a library's name or path; empty if there is none.
    virtual QString findLibrary(const QString& name) const = 0;
    virtual QVersionNumber fileVersion(const QString& path) const = 0;
};

SystemFacts readWindowsSystem(const WindowsView& view, const QProcessEnvironment& environment);

} // namespace hashlamp
