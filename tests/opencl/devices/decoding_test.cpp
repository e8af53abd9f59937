#include "opencl/devices/chips.h"
#include "opencl/devices/property_value.h"
#include "opencl/runtime/cl_api.h"
#include "tests/support/testing.h"

#include <CL/cl_ext.h>

namespace hashlamp::test {
namespace {

template <typename Value>
PropertyValue decoded(const QString& key, const Value& value)
{
    for (const PropertyGroup& group : devicePropertyTable()) {
        for (const PropertySpec& spec : group.properties) {
            if (spec.key == key) {
                return decodeProperty(spec, {reinterpret_cast<const char*>(&value), sizeof value});
            }
        }
    }
    return {};
}

TEST(Decoding, VendorStructuresAreReadAsKhronosLaysThemOut)
{
    cl_device_topology_amd topology{};
    topology.pcie = {CL_DEVICE_TOPOLOGY_TYPE_PCIE_AMD, {}, static_cast<cl_char>(0xc3), 0, 1};
    EXPECT_EQ(decoded("CL_DEVICE_TOPOLOGY_AMD", topology).raw.toString(), "PCI-E, 0000:c3:00.1");
    EXPECT_EQ(decoded("CL_DEVICE_PCI_BUS_INFO_KHR", cl_device_pci_bus_info_khr{1, 0x2b, 3, 0}).text,
              "0001:2b:03.0");

    const cl_queue_family_properties_intel families[] = {{CL_QUEUE_PROFILING_ENABLE, 0, 4, "ccs"},
                                                         {0, CL_QUEUE_CAPABILITY_MARKER_INTEL, 1, "bcs"}};
    EXPECT_EQ(decoded("CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL", families).raw.toString(),
              "ccs:4:CL_QUEUE_PROFILING_ENABLE: bcs:1::CL_QUEUE_CAPABILITY_MARKER_INTEL");
}

TEST(Decoding, ValuesGetUnitsAndWordsAndUnknownBitsAreKept)
{
    EXPECT_EQ(decoded("CL_DEVICE_GLOBAL_MEM_SIZE", cl_ulong{8} << 30).text, "8 GiB");
    EXPECT_EQ(decoded("CL_DEVICE_NUMERIC_VERSION", cl_uint{CL_MAKE_VERSION(3, 0, 14)}).text, "3.0.14");
    EXPECT_EQ(decoded("CL_DEVICE_SINGLE_FP_CONFIG", cl_ulong{CL_FP_ROUND_TO_ZERO | CL_FP_FMA | 0x1000}).text,
              "round to zero, FMA, 0x1000");
}

TEST(Decoding, AnAnswerOfAnyLengthGivesAValue)
{
    std::mt19937 random(7);
    for (const PropertyGroup& group : devicePropertyTable()) {
        for (const PropertySpec& spec : group.properties) {
            for (const int size : {0, 1, 3, 7, 23, 67, 89, 300}) {
                EXPECT_FALSE(decodeProperty(spec, randomBytes(random, size)).raw.isNull()) << spec.key;
            }
        }
    }
}

DeviceInfo card(const QString& id, const QString& address, int uuid = 0)
{
    DeviceInfo device{.id = id, .name = "The same name", .kind = DeviceKind::Gpu};
    if (!address.isEmpty()) {
        device.properties.push_back({.key = "CL_DEVICE_PCI_BUS_INFO_KHR", .raw = "PCI-E, " + address});
    }
    if (uuid != 0) {
        device.properties.push_back({.key = "CL_DEVICE_UUID_KHR",
                                     .raw = QString::asprintf("%08x-0000-0000-0000-000000000000", uuid)});
    }
    return device;
}

qsizetype chipCount(const std::vector<DeviceInfo>& first, const std::vector<DeviceInfo>& second = {})
{
    Inventory inventory{{{.devices = first}, {.devices = second}}};
    identifyChips(inventory.platforms);
    QSet<QString> chips;
    for (const DeviceInfo& device : inventory.devices()) {
        chips << device.chip;
    }
    return chips.size();
}

TEST(Chips, AreToldByAddressOrUuidAndNeverByName)
{
    const QString slot1 = "0000:01:00.0";
    const QString slot2 = "0000:02:00.0";
    EXPECT_EQ(chipCount({card("a", {}), card("b", {})}), 2);
    EXPECT_EQ(chipCount({card("a", "0000:00:00.0"), card("b", "0000:00:00.0")}), 2);
    EXPECT_EQ(chipCount({card("a", slot1), card("b", slot1)}), 1);
    EXPECT_EQ(chipCount({card("a", slot1, 1)}, {card("b", {}, 1)}), 1);
    EXPECT_EQ(chipCount({card("a", slot1, 1)}, {card("b", slot1, 2)}), 1) << "two drivers for one card";
    EXPECT_EQ(chipCount({card("a", slot1, 1), card("b", slot1, 2)}), 2) << "slices of one card";
    EXPECT_EQ(chipCount({card("a", slot1, 1), card("b", slot2, 1)}), 2) << "a driver with one UUID for all";
}

TEST(Chips, NvidiasOwnQueriesGiveAnAddressAndACpuIsTheHost)
{
    DeviceInfo nvidia = card("a", {});
    nvidia.properties = {{.key = "CL_DEVICE_PCI_BUS_ID_NV", .raw = 0x41},
                         {.key = "CL_DEVICE_PCI_SLOT_ID_NV", .raw = 9}};
    std::vector<PlatformInfo> platforms{{.devices = {nvidia, {.id = "b", .kind = DeviceKind::Cpu}}}};
    identifyChips(platforms);
    EXPECT_EQ(platforms[0].devices[0].pciAddress, "0000:41:09.0");
    EXPECT_EQ(platforms[0].devices[1].chip, hostChip);
}

} // namespace
} // namespace hashlamp::test
