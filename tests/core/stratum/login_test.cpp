#include "core/base/version.h"
#include "core/work/connection_test.h"
#include "tests/core/stratum/stratum_fixture.h"

namespace hashlamp {
namespace {

TEST_F(Stratum, LogsInAndTracesWithoutThePassword)
{
    access.secrets.password = "hun\"ter2é";
    const JobPtr job = logIn();
    EXPECT_EQ(job->coinbase->extranonce1.toHex(), "08000002");
    EXPECT_EQ(pool.received("mining.subscribe")[0].params[0].toString(), userAgent());
    EXPECT_EQ(pool.received("mining.authorize")[0].params, QJsonArray({"worker", access.secrets.password}));
    EXPECT_EQ(source->statuses.back().state, State::Ready);

    pool.notify("client.show_message", R"(["Your password is hun\"ter2\u00e9"])");
    ASSERT_TRUE(source->waitForLog("Your password is ****"));
    pool.sendBytes(R"({"id":"hun\"ter2é","method":"mining.ping"})"
                   "\n");
    ASSERT_TRUE(pool.waitFor({}));
    EXPECT_TRUE(mentions(source->trace.join('\n'), "mining.authorize"));
    EXPECT_FALSE(mentions(source->trace.join('\n') + source->log.join('\n'), "ter2"));
}

TEST_F(Stratum, IgnoresTheShapeOfTheSubscriptions)
{
    for (const QByteArray first : {R"([["mining.notify","ae68"]])", R"([["a","1"],["b","2"]])",
                                   R"(["mining.notify","ae68"])", "null"}) {
        pool.answer("mining.subscribe", R"("result":[)" + first + R"(,"0102",8,"more"])");
        EXPECT_EQ(logIn()->coinbase->extranonce2Size, 8);
    }
}

TEST_F(Stratum, ReportsAnUnusableExtranonceAtOnce)
{
    for (const QByteArray rest :
         {R"("01",-1)", R"("01",65)", R"("01",2.5)", R"("01")", R"("0x",4)", "null,4"}) {
        pool.answer("mining.subscribe", R"("result":[[],)" + rest + ']');
        EXPECT_TRUE(mentions(start().waitFor(State::Refused).detail, "extranonce"));
    }
    EXPECT_TRUE(pool.received("mining.authorize").empty());
}

TEST_F(Stratum, KeepsWhatOvertakesItsReplies)
{
    pool.on("mining.subscribe", [&](const stratum::Message& request) {
        pool.notify("mining.set_version_mask", R"(["00ffe000"])");
        pool.notify("mining.set_goal", "{}");
        pool.notify("mining.set_difficulty", "[8]");
        pool.sendJob(FakePool::job("early"));
        pool.notify("mining.set_difficulty", "[16]");
        pool.sendBytes(R"({"id":999,"result":true})"
                       "\r\n\r\n");
        pool.reply(request, R"("result":[[],"0a0b",3])");
    });
    pool.ignore("mining.authorize");
    start();
    ASSERT_TRUE(pool.waitFor("mining.authorize"));
    EXPECT_TRUE(source->jobs.empty());

    pool.sendBytes(R"({"result":true,"id":")" +
                   QByteArray::number(pool.received("mining.authorize")[0].id.toInt()) + "\"}\n");
    ASSERT_TRUE(source->waitForJobs(1));
    const JobPtr job = source->jobs[0];
    EXPECT_EQ(job->target, Target::fromDifficulty(8));
    EXPECT_EQ(job->versionMask, 0x00ffe000U);
    EXPECT_EQ(job->coinbase->extranonce1.toHex(), "0a0b");
    EXPECT_TRUE(source->waitForLog("mining.set_goal"));
}

TEST_F(Stratum, ARefusedLoginIsExplainedAndNotHammered)
{
    pool.on("mining.authorize", [&](const stratum::Message& request) {
        pool.sendJob(FakePool::job("bait"));
        pool.reply(request, R"("result":null,"error":[20,"Authorization validation error",", bad address"])");
        pool.hangUp();
    });
    const SourceStatus status = start().waitFor(State::Refused);
    EXPECT_TRUE(mentions(status.detail, "Authorization validation error"));
    EXPECT_GT(QDateTime::currentDateTime().secsTo(status.nextTry), 120);
    test::runEventLoopFor(100ms);
    EXPECT_EQ(pool.connections(), 1);
    EXPECT_TRUE(source->jobs.empty());
}

TEST_F(Stratum, SuggestsADifficultyFromTheRateAndSurvivesAnError)
{
    access.config.suggestDifficulty = true;
    limits.suggestionGap = 0ms;
    pool.answer("mining.suggest_difficulty", R"("result":null,"error":[40,"Not supported",null])");
    pool.answer("mining.extranonce.subscribe", R"("result":null,"error":[-3,"Method not found",null])");
    const JobPtr job = logIn();
    for (const double rate : {0.0, 1e10, 1.1e10, 0.9e10, 1e7}) {
        (*source)->setHashrate(rate);
    }
    ASSERT_TRUE(source->waitForLog("Not supported"));
    EXPECT_EQ(resolve(test::findShare(job)).outcome, ShareOutcome::Accepted);
    EXPECT_EQ(source->results.size(), 1U);
    const QStringList sent = source->trace.filter("suggest_difficulty");
    ASSERT_EQ(sent.size(), 2);
    EXPECT_TRUE(mentions(sent[0], "[32]"));
    EXPECT_TRUE(mentions(sent[1], "[0.03125]"));
}

TEST_F(Stratum, SuggestsNothingUnlessAskedTo)
{
    logIn();
    (*source)->setHashrate(1e10);
    pool.settle();
    EXPECT_TRUE(pool.received("mining.suggest_difficulty").empty());
}

TEST_F(Stratum, AnswersPingAndVersionWithTheirIds)
{
    logIn();
    pool.sendBytes(R"({"id":3,"method":"mining.ping"})"
                   "\n"
                   R"({"id":"v","method":"client.get_version","params":[]})"
                   "\n");
    ASSERT_TRUE(pool.waitFor({}, 2));
    const auto replies = pool.received({});
    EXPECT_EQ(replies[0].id.toInt(), 3);
    EXPECT_EQ(replies[0].result.toString(), "pong");
    EXPECT_EQ(replies[1].id.toString(), "v");
    EXPECT_EQ(replies[1].result.toString(), userAgent());
}

ConnectionReport testConnection(const PoolAccess& access, std::chrono::milliseconds patience = 1h)
{
    ConnectionTest test([](const PoolAccess& each) { return makeStratumSource(each); });
    std::vector<ConnectionReport> reports;
    QObject::connect(&test, &ConnectionTest::finished,
                     [&](const ConnectionReport& report) { reports.push_back(report); });
    test.start(access, patience);
    test.start(access, patience);
    EXPECT_TRUE(reports.empty());
    EXPECT_TRUE(test::eventually([&] { return !test.isRunning(); }));
    test::runEventLoopFor(10ms);
    EXPECT_EQ(reports.size(), 1U);
    return reports.at(0);
}

TEST_F(Stratum, TheConnectionTestTellsEachOutcome)
{
    const ConnectionReport good = testConnection(access);
    ASSERT_TRUE(good.succeeded()) << good.summary;
    EXPECT_EQ(good.job->id, "1");
    EXPECT_EQ(good.protocol, "stratum");
    EXPECT_EQ(pool.connections(), 1);
    EXPECT_TRUE(mentions(good.steps.join('\n'), "version rolling"));

    pool.answer("mining.authorize", R"("result":false)");
    EXPECT_EQ(testConnection(access).outcome, ConnectionReport::Outcome::Refused);
    pool.ignore("mining.authorize");
    EXPECT_EQ(testConnection(access, 50ms).outcome, ConnectionReport::Outcome::TimedOut);
    pool.on("mining.subscribe", [&](const stratum::Message&) { pool.hangUp(); });
    EXPECT_EQ(testConnection(access).outcome, ConnectionReport::Outcome::Unreachable);
    EXPECT_TRUE(mentions(testConnection({{.url = "stratum+tcp://127.0.0.1"}}).summary, "no port"));
}

TEST_F(Stratum, APoolThatHangsUpOnConfigureIsTriedWithoutIt)
{
    pool.on("mining.configure", [&](const stratum::Message&) { pool.hangUp(); });
    EXPECT_TRUE(testConnection(access).succeeded());
    EXPECT_EQ(logIn()->versionMask, 0U);
    EXPECT_TRUE(source->waitForLog("hung up when asked for version rolling"));

    pool.answer("mining.configure", R"("result":{"version-rolling":true,"version-rolling.mask":"6000"})");
    pool.hangUp();
    ASSERT_TRUE(source->waitForJobs(2));
    EXPECT_EQ(source->jobs[1]->versionMask, 0x6000U);
}

TEST_F(Stratum, NeitherADroppedLineNorAnOutageCostsVersionRolling)
{
    for (const int drops : {1, 3, 7}) {
        const int last = pool.connections() + drops;
        const auto dropOr = [this, last](const QByteArray& members) {
            return [this, last, members](const stratum::Message& request) {
                pool.connections() <= last ? pool.hangUp() : pool.reply(request, members);
            };
        };
        pool.on("mining.configure",
                dropOr(R"("result":{"version-rolling":true,"version-rolling.mask":"6000"})"));
        pool.on("mining.subscribe", dropOr(R"("result":[[],"01",4])"));
        EXPECT_EQ(logIn()->versionMask, 0x6000U) << drops;
        EXPECT_TRUE(source->log.filter("hung up").isEmpty());
    }
}

} // namespace
} // namespace hashlamp
