#pragma once

#include "core/base/result.h"
#include "opencl/search/device_traits.h"

namespace hashlamp {

/// The tuner's results: a JSON file for each device and driver, which names the kernel that it holds for.
class TuningStore {
public:
    /// In the user's data folder.
    TuningStore();
    TuningStore(QString folder, QString kernelDigest);

    /// The defaults, unless a sound result for this very device, driver and kernel is stored.
    VariantPair load(const QString& driverIdentity, const DeviceTraits& traits) const;

    std::optional<Error> save(const QString& driverIdentity, const VariantPair& variants) const;

private:
    QString pathOf(const QString& driverIdentity) const;

    QString m_folder;
    QString m_kernelDigest;
};

} // namespace hashlamp
