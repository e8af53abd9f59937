#include "core/net/certificates.h"
#include "tests/core/stratum/stratum_fixture.h"
#include "tests/support/debian_proxy.h"
#include "tests/support/test_certificates.h"

#include <atomic>

namespace hashlamp {
namespace {

using test::DebianProxy;

QHostInfo hostAt(const QList<QHostAddress>& addresses)
{
    QHostInfo host;
    host.setAddresses(addresses);
    return host;
}

TEST_F(Stratum, RetriesARefusedConnectionUntilThePoolIsBack)
{
    const quint16 port = pool.serverPort();
    pool.close();
    start();
    for (int failure = 0; failure < 5; ++failure) {
        const SourceStatus status = source->waitFor(State::Unreachable);
        EXPECT_TRUE(mentions(status.detail, "refused the connection"));
        EXPECT_TRUE(status.nextTry.isValid());
    }
    ASSERT_TRUE(pool.listen(QHostAddress::LocalHost, port));
    EXPECT_TRUE(source->waitForJobs(1));
}

TEST_F(Stratum, RetriesANameThatDoesNotResolve)
{
    // Too long for DNS, so the look-up fails without leaving this computer.
    access.config.url = (QString(60, 'a') + '.').repeated(5) + "invalid:3333";
    start();
    for (int failure = 0; failure < 2; ++failure) {
        EXPECT_TRUE(mentions(source->waitFor(State::Unreachable).detail, "was not found"));
    }
}

TEST_F(Stratum, ResolvesTheNameForEachTryAndFallsBackOnItsOtherAddresses)
{
    static std::atomic<int> lookUps;
    lookUps = 0;
    limits.lookUp = [](const QString&) {
        const QList<QHostAddress> all{QHostAddress("127.0.0.2"), QHostAddress(QHostAddress::LocalHost)};
        return hostAt(all.mid(0, lookUps++));
    };
    access.config.url.replace("127.0.0.1", "pool.invalid");
    start();
    EXPECT_TRUE(mentions(source->waitFor(State::Unreachable).detail, "was not found"));
    EXPECT_TRUE(mentions(source->waitFor(State::Unreachable).detail, "refused the connection"));
    ASSERT_TRUE(source->waitForJobs(1));
    EXPECT_EQ(lookUps, 3);
}

TEST_F(Stratum, SpeaksIpv6)
{
    FakePool six(QHostAddress::LocalHostIPv6);
    if (!six.isListening()) {
        GTEST_SKIP() << "No IPv6 loopback";
    }
    access = six.access();
    logIn();
    six.notify("client.reconnect", R"(["0:0::1"])");
    ASSERT_TRUE(source->waitForJobs(2));
    EXPECT_EQ(resolve(test::findShare(source->jobs[1])).outcome, ShareOutcome::Accepted);
}

class StratumTls : public Stratum {
protected:
    void SetUp() override
    {
        if (!test::TestCertificates::areAvailable()) {
            GTEST_SKIP() << "openssl is not installed";
        }
        certificates.emplace();
    }

    /// Returns its fingerprint.
    QString serve(const QSslConfiguration& server)
    {
        pool.useTls(server);
        access.config.url = pool.url();
        return fingerprintOf(server.localCertificate());
    }

    std::optional<test::TestCertificates> certificates;
};

TEST_F(StratumTls, AGoodCertificateNeedsNothing)
{
    serve(certificates->good());
    EXPECT_EQ(resolve(test::findShare(logIn())).outcome, ShareOutcome::Accepted);

    Job large = FakePool::job("large");
    large.coinbase->suffix = QByteArray(400'000, 'x');
    EXPECT_EQ(deliver(large)->coinbase->suffix.size(), 400'000);
}

TEST_F(StratumTls, ABadOneIsExplainedBeforeAnythingIsSent)
{
    const std::pair<QSslConfiguration, const char*> cases[] = {
        {certificates->expired(), "expired on"},
        {certificates->forAnotherHost(), "another host"},
        {certificates->selfSigned(), "self-signed"}};
    for (const auto& [server, cause] : cases) {
        const QString fingerprint = serve(server);
        const SourceStatus status = start().waitFor(State::Refused);
        EXPECT_TRUE(mentions(status.detail, cause));
        EXPECT_EQ(status.untrustedCertificate, fingerprint);
        EXPECT_TRUE(source->trace.isEmpty());
    }
}

TEST_F(StratumTls, TheCertificateMustFitTheNameAndNotItsAddress)
{
    limits.lookUp = [](const QString&) { return hostAt({QHostAddress(QHostAddress::LocalHost)}); };
    serve(certificates->good());
    access.config.url.replace("127.0.0.1", "localhost");
    logIn();
    access.config.url.replace("localhost", "pool.invalid");
    EXPECT_TRUE(mentions(start().waitFor(State::Refused).detail, "another host"));
}

TEST_F(StratumTls, APinTrustsOneCertificateAndNoOther)
{
    access.config.pinnedCertificate = serve(certificates->selfSigned()).toUpper();
    EXPECT_EQ(resolve(test::findShare(logIn())).outcome, ShareOutcome::Accepted);

    for (const QSslConfiguration& other : {certificates->selfSigned(), certificates->good()}) {
        serve(other);
        EXPECT_TRUE(mentions(start().waitFor(State::Refused).detail, "not the pinned one"));
        EXPECT_TRUE(source->trace.isEmpty());
    }
}

TEST_F(StratumTls, TheWrongSchemeIsNamedBothWays)
{
    access.config.url.replace("+tcp", "+ssl");
    start();
    ASSERT_TRUE(test::eventually([&] { return pool.connections() == 1; }));
    pool.sendBytes("Invalid JSON, disconnecting\n");
    EXPECT_TRUE(mentions(source->waitFor(State::Unreachable).detail, "uses TLS"));
    source.reset();

    serve(certificates->good());
    access.config.url.replace("+ssl", "+tcp");
    EXPECT_TRUE(mentions(start().waitFor(State::Unreachable).detail, "stratum+ssl"));
}

class StratumProxy : public StratumTls, public testing::WithParamInterface<DebianProxy::Kind> {
protected:
    void SetUp() override
    {
        if (!DebianProxy::isInstalled(GetParam())) {
            GTEST_SKIP() << "The proxy is not installed";
        }
        StratumTls::SetUp();
    }
};

TEST_P(StratumProxy, CarriesSharesAndResolvesTheName)
{
    DebianProxy proxy(GetParam(), "sesame");
    access.config.proxyUrl = proxy.url();
    access.secrets.proxyPassword = "sesame";
    access.config.url.replace("127.0.0.1", "localhost");
    EXPECT_EQ(resolve(test::findShare(logIn())).outcome, ShareOutcome::Accepted);
    const QString target = QString("localhost:%1").arg(pool.serverPort());
    EXPECT_TRUE(test::eventually([&] { return proxy.log().contains(target); }, 20s)) << proxy.log();

    Job large = FakePool::job("large");
    large.coinbase->suffix = QByteArray(400'000, 'x');
    EXPECT_EQ(deliver(large)->coinbase->suffix.size(), 400'000);

    pool.hangUp();
    EXPECT_TRUE(source->waitForJobs(3));
}

TEST_P(StratumProxy, CarriesTls)
{
    const DebianProxy proxy(GetParam());
    access.config.proxyUrl = proxy.url();
    serve(certificates->good());
    EXPECT_EQ(resolve(test::findShare(logIn())).outcome, ShareOutcome::Accepted);
}

TEST_P(StratumProxy, ReachesAnIpv6Pool)
{
    const FakePool six(QHostAddress::LocalHostIPv6);
    if (!six.isListening()) {
        GTEST_SKIP() << "No IPv6 loopback";
    }
    DebianProxy proxy(GetParam());
    access = six.access();
    access.config.proxyUrl = proxy.url();
    start();
    EXPECT_TRUE(test::eventually([&] { return !source->jobs.empty(); }, 20s)) << proxy.log();
}

TEST_P(StratumProxy, ItsFailuresAreNamedAndNeverBypassed)
{
    {
        const DebianProxy proxy(GetParam(), "sesame");
        access.config.proxyUrl = proxy.url();
        access.secrets.proxyPassword = "wrong";
        start();
        ASSERT_TRUE(test::eventually([&] { return source->statuses.back().state != State::Connecting; }));
        EXPECT_TRUE(mentions(source->statuses.back().detail, "user and password"));
    }
    EXPECT_TRUE(mentions(start().waitFor(State::Unreachable).detail, "proxy"));
    access.config.proxyUrl = "socks4://127.0.0.1:1";
    EXPECT_TRUE(mentions(start().waitFor(State::Refused).detail, "socks4"));
    EXPECT_EQ(pool.connections(), 0);
}

INSTANTIATE_TEST_SUITE_P(Debian, StratumProxy,
                         testing::Values(DebianProxy::Kind::Socks5, DebianProxy::Kind::Http),
                         [](const auto& info) {
                             return info.param == DebianProxy::Kind::Http ? "Http" : "Socks5";
                         });

} // namespace
} // namespace hashlamp
