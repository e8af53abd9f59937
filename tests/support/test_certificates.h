#pragma once

#include <QSslConfiguration>
#include <QTemporaryDir>

namespace hashlamp::test {

/// Servers' certificates, made by the openssl program. While it lives, this process trusts their issuer.
class TestCertificates {
public:
    TestCertificates();
    ~TestCertificates();

    static bool areAvailable();

    // Each is a server's whole configuration, for 127.0.0.1 and localhost unless it says otherwise.
    QSslConfiguration good() const;
    QSslConfiguration expired() const;
    QSslConfiguration forAnotherHost() const;
    QSslConfiguration selfSigned() const;

private:
    void openssl(const QString& arguments) const;
    QByteArray read(const QString& name) const;
    QSslConfiguration issue(const QString& names, const QString& signing) const;

    QTemporaryDir m_folder;
    QSslConfiguration m_originalDefault = QSslConfiguration::defaultConfiguration();
};

} // namespace hashlamp::test
