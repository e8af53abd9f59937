#include "tests/core/settings/profile_fixture.h"

#include <QDir>
#include <QJsonArray>
#include <QSignalSpy>
#include <QStringEncoder>

namespace hashlamp {
namespace {

// A file of format 1 in which no value is the default. Every later version must read it. Never change it.
constexpr auto firstFormat = R"({
    "version": 1,
    "pools": [{"id": "p1", "name": "Sölo", "url": "http://localhost:8332", "user": "rpc", "enabled": false,
               "quota": 3, "version_rolling": false, "suggest_difficulty": true, "payout_address": "bcrt1q",
               "cookie_file": "/c", "pinned_certificate": "ab", "proxy_url": "socks5://u@proxy:9050",
               "has_password": true, "has_proxy_password": true}],
    "strategy": "load-balance", "rotate_minutes": 5,
    "intensity": {"level": "full", "classic": -2, "aggression": 7},
    "devices": {"opencl:0:1": {"enabled": false, "intensity": {"level": "quiet"}, "vector_width": 4,
                               "work_group_size": 64, "vendor_path": false, "preset": "phatk",
                               "kernel_file": "/k.cl", "threads": 2, "cpu_path": "avx2"}},
    "guard": {"thermal": false, "slow_celsius": 70, "pause_celsius": 80, "limit_hours": true,
              "from": "01:30", "until": "05:45", "pause_on_battery": false},
    "monitoring": {"api_enabled": true, "api_address": "::1", "api_port": 1,
                   "metrics_enabled": true, "metrics_address": "localhost", "metrics_port": 2},
    "price_per_kwh": 0.31, "currency": "€", "assumed_watts": 250, "theme": "dark", "close_to_tray": true,
    "notifications": false, "mine_on_start": true, "first_run_done": true, "window_geometry": "AAEC",
    "last_page": "pools", "chart_range_seconds": 3600
})";

Settings firstFormatSettings()
{
    return {.pools = {{"p1", "Sölo", "http://localhost:8332", "rpc", false, 3, false, true, "bcrt1q", "/c",
                       "ab", "socks5://u@proxy:9050"}},
            .strategy = PoolStrategy::LoadBalance,
            .rotateMinutes = 5,
            .intensity = {Intensity::Level::Full, -2, 7},
            .devices =
                {{"opencl:0:1",
                  {false, Intensity{Intensity::Level::Quiet}, {4, 64, false, "phatk", "/k.cl", 2, "avx2"}}}},
            .guard = {false, 70, 80, true, {1, 30}, {5, 45}, false},
            .monitoring = {true, "::1", 1, true, "localhost", 2},
            .pricePerKilowattHour = 0.31,
            .currency = "€",
            .assumedWatts = 250,
            .theme = Theme::Dark,
            .firstRunDone = true,
            .closeToTray = true,
            .notifications = false,
            .mineOnStart = true,
            .windowGeometry = QByteArray("\0\1\2", 3),
            .lastPage = "pools",
            .chartRangeSeconds = 3600};
}

QStringList idsOf(const Profile& profile)
{
    QStringList ids;
    for (const PoolConfig& pool : profile.settings().pools) {
        ids << pool.id;
    }
    return ids;
}

TEST_F(ProfileTest, WritesNothingUntilSomethingChanges)
{
    const QSignalSpy changed(profile.get(), &Profile::changed);
    profile->update([](Settings& /*settings*/) {});
    EXPECT_EQ(profile->settings(), Settings());
    EXPECT_TRUE(QDir(folder.path()).isEmpty());
    EXPECT_EQ(changed.size(), 0);
}

TEST_F(ProfileTest, OpensTheFirstFormatHoweverAnEditorSavedIt)
{
    keychain->entries = {{"pool/p1/password", "one"}, {"pool/p1/proxy_password", "two"}};
    const QByteArray notepad = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(
        QString(firstFormat).replace("\n", "\r\n"));
    for (const QByteArray& bytes :
         {QByteArray(firstFormat), QByteArray("\xEF\xBB\xBF").append(firstFormat), notepad}) {
        startWith(bytes);
        EXPECT_EQ(profile->settings(), firstFormatSettings());
        EXPECT_EQ(secretsOf("p1"), (PoolSecrets{"one", "two"}));
        EXPECT_EQ(problems(), "");
    }
}

TEST_F(ProfileTest, EverySettingSurvivesARestartAndGoesBackToItsDefault)
{
    for (const Settings& wanted : {firstFormatSettings(), Settings()}) {
        profile->update([&](Settings& settings) { settings = wanted; });
        restart();
        EXPECT_EQ(profile->settings(), wanted);
    }
}

TEST_F(ProfileTest, KeepsKeysAndValuesThatItDoesNotKnow)
{
    startWith(R"({"version": 1, "later": [1], "strategy": "by-latency", "guard": {"later": 2},
                  "devices": {"cpu": {"later": 3}}, "pools": [{"id": "a", "url": "stratum+tcp://a:1", "later": 4}, {"v2": 5}]})");
    profile->update([](Settings& settings) {
        settings.guard.slowCelsius = 60;
        settings.devices["cpu"].enabled = true;
        settings.pools[0].name = "Renamed";
        settings.pools.insert(settings.pools.begin(), pool("b"));
    });
    const QJsonValue json = fileJson();
    EXPECT_EQ(json["later"][0].toInt(), 1);
    EXPECT_EQ(json["strategy"].toString(), "by-latency");
    EXPECT_EQ(json["guard"]["later"].toInt(), 2);
    EXPECT_EQ(json["devices"]["cpu"]["later"].toInt(), 3);
    EXPECT_EQ(json["pools"][1]["later"].toInt(), 4);
    EXPECT_EQ(json["pools"][1]["name"].toString(), "Renamed");
    EXPECT_EQ(json["pools"][2]["v2"].toInt(), 5);
}

TEST_F(ProfileTest, NamesAValueThatItCannotUseAndKeepsTheRest)
{
    startWith(R"({"rotate_minutes": "15", "currency": "$", "guard": {"pause_celsius": 900, "from": "late"},
                  "notifications": "hush", "pools": [{"url": "a:1"}, {"url": "a:1"}]})");
    EXPECT_EQ(profile->settings().rotateMinutes, 15);
    EXPECT_EQ(profile->settings().guard, GuardSettings{.pauseCelsius = 120});
    for (const char* part :
         {"\"guard.pause_celsius\" must be a whole number from 30 to 120", "guard.from", "notifications"}) {
        EXPECT_TRUE(problems().contains(part)) << problems();
    }
    EXPECT_FALSE(problems().contains("hush"));

    const QStringList ids = idsOf(*profile);
    ASSERT_EQ(ids.size(), 2);
    EXPECT_NE(ids[0], ids[1]);
    restart();
    EXPECT_EQ(idsOf(*profile), ids);
}

TEST_F(ProfileTest, ADamagedFileIsExplainedAndNeverLost)
{
    const std::vector<std::tuple<QByteArray, QString, QString>> cases{
        {"{\n\"theme\": \"dark\"\n\"currency\": 1}", "line 3", ".damaged"},
        {"", "empty", ".damaged-2"},
        {QByteArray(firstFormat).left(200), "not valid JSON", ".damaged-3"}};
    for (const auto& [bytes, cause, suffix] : cases) {
        startWith(bytes);
        EXPECT_FALSE(profile->isLoaded());
        EXPECT_TRUE(problems().contains(cause) && problems().contains(path)) << problems();
        EXPECT_EQ(fileText().toUtf8(), bytes);

        profile->savePool(pool("a"));
        EXPECT_EQ(fileText(suffix).toUtf8(), bytes);
        restart();
        EXPECT_EQ(idsOf(*profile), QStringList{"a"});
    }
}

TEST_F(ProfileTest, ANewerFileIsRefusedAndLeftUntouched)
{
    const QByteArray newer = QByteArray(firstFormat).replace("\"version\": 1", "\"version\": 2");
    startWith(newer);
    EXPECT_EQ(profile->settings(), Settings());
    profile->savePool(pool("a"));
    EXPECT_EQ(idsOf(*profile), QStringList{"a"});
    EXPECT_FALSE(profile->isSaved());
    ASSERT_EQ(profile->problems().size(), 1);
    EXPECT_TRUE(problems().contains("newer version"));
    EXPECT_EQ(fileText().toUtf8(), newer);
}

TEST_F(ProfileTest, TwoAtOnceKeepEachOthersChanges)
{
    profile->update([](Settings& settings) { settings.pools = {pool("a"), pool("b"), pool("c")}; });
    Profile other(keychain, path);
    other.update([](Settings& settings) {
        settings.guard.slowCelsius = 60;
        settings.pools[0].quota = 5;
        settings.pools[1] = pool("theirs");
    });
    profile->update([](Settings& settings) {
        settings.guard.pauseCelsius = 99;
        settings.pools[0].name = "Mine";
        std::swap(settings.pools[0], settings.pools[2]);
        settings.pools.push_back(pool("mine"));
    });
    EXPECT_EQ(idsOf(*profile), (QStringList{"c", "a", "mine", "theirs"}));
    EXPECT_EQ(profile->settings().guard, (GuardSettings{.slowCelsius = 60, .pauseCelsius = 99}));
    EXPECT_EQ(profile->settings().pools[1].quota, 5);
    EXPECT_EQ(profile->settings().pools[1].name, "Mine");

    const QSignalSpy poolsChanged(&other, &Profile::poolsChanged);
    EXPECT_TRUE(test::eventually([&] { return poolsChanged.size() == 1; }));
    EXPECT_EQ(other.settings(), profile->settings());
}

TEST_F(ProfileTest, RandomAdditionsAndRemovalsByThreeAreAllKept)
{
    std::mt19937 random(3);
    std::array<Profile, 3> writers{Profile(keychain, path), Profile(keychain, path), Profile(keychain, path)};
    QStringList expected;
    for (int step = 0; step < 60; ++step) {
        Profile& writer = writers.at(random() % writers.size());
        if (const QStringList known = idsOf(writer); !known.isEmpty() && random() % 3 == 0) {
            const QString& id = known[random() % known.size()];
            writer.removePool(id);
            expected.removeAll(id);
        } else {
            expected << writer.savePool(pool(QString("p%1").arg(step)));
        }
        ASSERT_EQ(idsOf(writer), expected);
    }
}

} // namespace
} // namespace hashlamp
