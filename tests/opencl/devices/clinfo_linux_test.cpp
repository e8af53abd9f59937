#include "tests/support/cli_process.h"
#include "tests/support/fault_driver.h"
#include "tests/support/testing.h"

#include <QJsonArray>
#include <QProcess>
#include <QRegularExpression>

namespace hashlamp::test {
namespace {

/// Whether a JSON value is what `clinfo --raw` printed.
bool agrees(const QJsonValue& value, const QString& printed)
{
    if (value.isBool()) {
        return printed == (value.toBool() ? "CL_TRUE" : "CL_FALSE");
    }
    if (value.isDouble()) {
        return printed.toLongLong(nullptr, 0) == value.toInteger();
    }
    if (value.isArray()) {
        return printed == value.toVariant().toStringList().join(' ');
    }
    return value.isNull() ? printed.contains("error") : printed == value.toString();
}

QJsonArray platformsOf(const CliRun& run)
{
    return run.json().value("platforms").toArray();
}

TEST(DevicesCommand, HasEveryPropertyThatClinfoPrintsWithTheSameValue)
{
    const QJsonArray platforms = platformsOf(runCli({"devices", "--json"}));
    ASSERT_FALSE(platforms.isEmpty());
    const QRegularExpression property(R"(^(?:\[\w+/(\d+|\*)\])? +(CL_\w+) *(.*)$)",
                                      QRegularExpression::MultilineOption);

    // These follow the memory that is free at that moment, or the clock; an invalid LUID is never written.
    const QRegularExpression changing("GLOBAL_MEM_SIZE|MAX_MEM_ALLOC|FREE_MEMORY|IMAGE_MAX_BUFFER|IMAGE2D_"
                                      "MAX|CLOCK_FREQ|TIMER_OFFSET|LUID_KHR");
    int compared = 0;
    for (int index = 0; index < platforms.size(); ++index) {
        const QJsonValue platform = platforms[index];
        for (int number = 0; number < platform["devices"].toArray().size(); ++number) {
            QProcess clinfo;
            clinfo.start("clinfo", {"--raw", "-d", QString("%1:%2").arg(index).arg(number)});
            ASSERT_TRUE(clinfo.waitForFinished(300'000)) << "clinfo is needed";
            const QString output = QString::fromUtf8(clinfo.readAllStandardOutput());
            for (const QRegularExpressionMatch& match : property.globalMatch(output)) {
                const QString key = match.captured(2);
                const bool isOfPlatform = key.startsWith("CL_PLATFORM") || key.startsWith("CL_ICDL");
                const QJsonValue value =
                    (isOfPlatform ? platform : platform["devices"][number])["properties"][key];
                EXPECT_FALSE(value.isUndefined()) << key;
                EXPECT_TRUE(key.contains(changing) || agrees(value, match.captured(3).trimmed()))
                    << match.captured();
                ++compared;
            }
        }
    }
    EXPECT_GT(compared, 100);
}

TEST(DevicesCommand, OneFailingQuerySpoilsNothingElse)
{
    const FaultDriver driver("bad-query");
    const QJsonValue device =
        platformsOf(runCli({"devices", "--json", "--list"}, driver.environment())).at(0)["devices"][0];
    EXPECT_TRUE(device["properties"]["CL_DEVICE_MAX_CLOCK_FREQUENCY"].isNull());
    EXPECT_TRUE(device["failed_queries"]["CL_DEVICE_MAX_CLOCK_FREQUENCY"].toString().contains(
        "CL_OUT_OF_HOST_MEMORY"));
    EXPECT_EQ(device["properties"]["CL_DEVICE_MAX_WORK_GROUP_SIZE"].toInt(), 256);
    EXPECT_EQ(device["properties"]["CL_DEVICE_ADDRESS_BITS"].toInt(), 64) << "though its size was refused";
}

TEST(DevicesCommand, AnOpenCl10DriverIsAskedNothingNewer)
{
    const FaultDriver driver("opencl-1.0");
    const QJsonValue device =
        platformsOf(runCli({"devices", "--json"}, driver.environment())).at(0)["devices"][0];
    EXPECT_EQ(device["properties"]["CL_DEVICE_VERSION"].toString(), "OpenCL 1.0 faulty");
    EXPECT_TRUE(device["failed_queries"].isUndefined());
}

TEST(DevicesCommand, ACrashInTheCompilerCostsOnlyThePropertyThatNeedsIt)
{
    const FaultDriver driver("crash-build");
    const CliRun run = runCli({"devices"}, driver.environment());
    EXPECT_EQ(run.status, 0);
    EXPECT_TRUE(run.out.contains("Device opencl:0:0: Faulty GPU")) << run.out;
}

TEST(DevicesCommand, FiveCardsListedAsTenAreFiveChips)
{
    const FaultDriver driver("cards=5,listed-twice");
    QStringList chips;
    for (const QJsonValue platform :
         platformsOf(runCli({"devices", "--json", "--list"}, driver.environment()))) {
        for (const QJsonValue device : platform["devices"].toArray()) {
            chips << device["chip"].toString();
        }
    }
    EXPECT_EQ(chips.size(), 10);
    EXPECT_EQ(chips.removeDuplicates(), 5);
}

TEST(DevicesCommand, WithNoOpenClItListsTheCpuAndSaysWhatToInstall)
{
    const CliRun run = runCli({"devices", "--json"}, {{"HASHLAMP_OPENCL_LIBRARY", "/none/libOpenCL.so.1"}});
    EXPECT_EQ(run.status, 0);
    EXPECT_TRUE(platformsOf(run).isEmpty());
    EXPECT_EQ(run.json().value("native_devices")[0]["id"].toString(), "cpu");
    EXPECT_TRUE(run.out.contains("ocl-icd-libopencl1")) << run.out;
}

TEST(DevicesCommand, ComparesAndSearches)
{
    const FaultDriver driver("cards=2,only=1,cedar,no-context");
    const QJsonValue differences =
        runCli({"devices", "--json", "--compare", "opencl:0:0", "opencl:0:1"}, driver.environment())
            .json()
            .value("differences");
    EXPECT_EQ(differences["CL_DEVICE_MAX_WORK_GROUP_SIZE"], (QJsonArray{256, 128}));
    EXPECT_TRUE(differences["CL_DEVICE_VERSION"].isUndefined());

    const QString found =
        runCli({"devices", "-d", "opencl:0:1", "--find", "largest work-group"}, driver.environment()).out;
    EXPECT_TRUE(found.contains("128") && !found.contains("256") && !found.contains("Clock")) << found;
    EXPECT_EQ(runCli({"devices", "--compare", "cpu"}, driver.environment()).status, 2);
    EXPECT_EQ(runCli({"devices", "-d", "opencl:9:9"}, driver.environment()).status, 2);
}

} // namespace
} // namespace hashlamp::test
