#include "opencl/devices/chips.h"

#include "opencl/devices/property_value.h"

#include <QUuid>

#include <algorithm>

namespace hashlamp {
namespace {

struct ChipIdentity {
    const PlatformInfo* platform = nullptr;
    QString pciAddress;
    QUuid uuid;
    QString chip;
};

QString pciAddressOf(const DeviceInfo& device)
{
    const auto raw = [&](const char* key) { return rawProperty(device.properties, key); };
    QString address = raw("CL_DEVICE_PCI_BUS_INFO_KHR").toString().section(' ', -1);
    if (address.isEmpty()) {
        address = raw("CL_DEVICE_TOPOLOGY_AMD").toString().section(' ', -1);
    }
    if (address.isEmpty() && !raw("CL_DEVICE_PCI_BUS_ID_NV").isNull()) {
        address =
            pciAddressText(raw("CL_DEVICE_PCI_DOMAIN_ID_NV").toInt(), raw("CL_DEVICE_PCI_BUS_ID_NV").toInt(),
                           raw("CL_DEVICE_PCI_SLOT_ID_NV").toInt(), 0);
    }
    // That is the host bridge's address, which drivers give when they know none.
    return address == pciAddressText(0, 0, 0, 0) ? QString() : address;
}

bool isSameChip(const ChipIdentity& one, const ChipIdentity& other)
{
    const bool haveUuids = !one.uuid.isNull() && !other.uuid.isNull();
    if (one.pciAddress.isEmpty() || other.pciAddress.isEmpty()) {
        return haveUuids && one.uuid == other.uuid;
    }
    // Two drivers give one card different UUIDs. One driver does so for the slices of a partitioned card.
    const bool areSlices = one.platform == other.platform && haveUuids && one.uuid != other.uuid;
    return one.pciAddress == other.pciAddress && !areSlices;
}

QString chipOf(const DeviceInfo& device, const ChipIdentity& identity,
               const std::vector<ChipIdentity>& earlier)
{
    if (device.kind == DeviceKind::Cpu) {
        return hostChip;
    }
    const auto same =
        std::ranges::find_if(earlier, [&](const auto& one) { return isSameChip(one, identity); });
    if (same != earlier.end()) {
        return same->chip;
    }
    if (!identity.pciAddress.isEmpty() &&
        std::ranges::find(earlier, identity.pciAddress, &ChipIdentity::chip) == earlier.end()) {
        return identity.pciAddress;
    }
    return identity.uuid.isNull() ? device.id : identity.uuid.toString(QUuid::WithoutBraces);
}

} // namespace

QJsonValue rawProperty(const std::vector<Property>& properties, const QString& key)
{
    const auto found = std::ranges::find(properties, key, &Property::key);
    return found == properties.end() ? QJsonValue() : found->raw;
}

void identifyChips(std::vector<PlatformInfo>& platforms)
{
    std::vector<ChipIdentity> earlier;
    for (PlatformInfo& platform : platforms) {
        for (DeviceInfo& device : platform.devices) {
            device.pciAddress = pciAddressOf(device);
            ChipIdentity identity{
                &platform, device.pciAddress,
                QUuid::fromString(rawProperty(device.properties, "CL_DEVICE_UUID_KHR").toString())};
            device.chip = identity.chip = chipOf(device, identity, earlier);
            earlier.push_back(identity);
        }
    }
}

} // namespace hashlamp
