#include "core/net/certificates.h"
#include "tests/core/node/http_fixture.h"
#include "tests/support/debian_proxy.h"
#include "tests/support/test_certificates.h"

namespace hashlamp::test {
namespace {

class SecureHttp : public HttpFixture {
protected:
    void expectABlockThrough(const PoolAccess& access)
    {
        SourceProbe& source = start(access);
        ASSERT_TRUE(source.waitForJobs(1));
        source->submit(findShare(source.jobs[0]));
        ASSERT_TRUE(source.waitForResults(1));
        EXPECT_EQ(source.results[0].outcome, ShareOutcome::Accepted);
    }
};

TEST_F(SecureHttp, AGoodCertificateIsTrustedAndAnExpiredOneIsNot)
{
    if (!TestCertificates::areAvailable()) {
        GTEST_SKIP() << "openssl is not installed";
    }
    const TestCertificates certificates;
    const QSslConfiguration good = certificates.good();
    FakeNode trusted(&good);
    expectABlockThrough(trusted.access());

    const QSslConfiguration expired = certificates.expired();
    FakeNode lapsed(&expired);
    EXPECT_TRUE(endsUp(lapsed.access(), State::Refused, "expired"));
    EXPECT_TRUE(lapsed.calls.empty());
}

TEST_F(SecureHttp, APinTrustsOneCertificateAndNoOther)
{
    if (!TestCertificates::areAvailable()) {
        GTEST_SKIP() << "openssl is not installed";
    }
    const TestCertificates certificates;
    const QSslConfiguration selfSigned = certificates.selfSigned();
    const QSslConfiguration good = certificates.good();
    auto node = std::make_unique<FakeNode>(&selfSigned);
    PoolAccess access = node->access();
    access.config.pinnedCertificate = start(access).waitFor(State::Refused).untrustedCertificate;
    EXPECT_EQ(access.config.pinnedCertificate, fingerprintOf(selfSigned.localCertificate()));
    EXPECT_TRUE(node->calls.empty());
    expectABlockThrough(access);

    SourceProbe& source = start(access);
    ASSERT_TRUE(source.waitForJobs(1));
    node->goDown();
    const FakeRpcServer impostor(&good, node->port());
    EXPECT_TRUE(source.waitFor(State::Refused).detail.contains("not the pinned one"));
    EXPECT_TRUE(impostor.calls.empty());
}

TEST_F(SecureHttp, RealProxiesCarryTheCallsAndResolveTheName)
{
    for (const auto kind : {DebianProxy::Kind::Socks5, DebianProxy::Kind::Http}) {
        if (!DebianProxy::isInstalled(kind)) {
            GTEST_SKIP() << "microsocks or tinyproxy is not installed";
        }
        DebianProxy proxy(kind, "latchkey");
        FakeNode node;
        PoolAccess access = node.access();
        access.config.url.replace("127.0.0.1", "localhost");
        access.config.proxyUrl = proxy.url();
        access.secrets.proxyPassword = "latchkey";
        expectABlockThrough(access);
        EXPECT_TRUE(eventually([&] { return proxy.log().contains("localhost"); })) << proxy.log();
    }
}

} // namespace
} // namespace hashlamp::test
