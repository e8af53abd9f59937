#include "core/net/certificates.h"

#include "core/base/hex.h"

#include <QDateTime>
#include <QRegularExpression>

namespace hashlamp {
namespace {

QString certificateFault(const QSslError& error, const QSslCertificate& certificate)
{
    const QSslCertificate faulty = error.certificate().isNull() ? certificate : error.certificate();
    switch (error.error()) {
    case QSslError::CertificateExpired:
        return QObject::tr("it expired on %1 (if that is not past, set this computer's clock)")
            .arg(faulty.expiryDate().date().toString(Qt::ISODate));
    case QSslError::CertificateNotYetValid:
        return QObject::tr("it is not valid before %1 (check this computer's clock)")
            .arg(faulty.effectiveDate().date().toString(Qt::ISODate));
    case QSslError::SelfSignedCertificate:
        return QObject::tr("it is self-signed");
    case QSslError::HostNameMismatch:
        return QObject::tr("it was made for another host name");
    case QSslError::SelfSignedCertificateInChain:
    case QSslError::UnableToGetIssuerCertificate:
    case QSslError::UnableToGetLocalIssuerCertificate:
    case QSslError::UnableToVerifyFirstCertificate:
    case QSslError::CertificateUntrusted:
        return QObject::tr("its issuer is not one that this computer trusts");
    default:
        return error.errorString();
    }
}

} // namespace

QString fingerprintOf(const QSslCertificate& certificate)
{
    return certificate.isNull() ? QString() : toHex(certificate.digest(QCryptographicHash::Sha256));
}

Result<QString> parseFingerprint(const QString& typed)
{
    static const QRegularExpression separators(R"([\s:])");
    const QString digits = typed.section('=', -1).remove(separators);
    if (typed.trimmed().isEmpty()) {
        return QString();
    }
    const Result<QByteArray> bytes = parseHex(digits, 32);
    if (!bytes) {
        return Error{QObject::tr("The certificate's SHA-256 fingerprint %1.").arg(bytes.error().message)};
    }
    return toHex(*bytes);
}

std::optional<CertificateRefusal> judgeCertificate(const QSslCertificate& certificate,
                                                   const QList<QSslError>& errors, const QString& pin)
{
    const QString fingerprint = fingerprintOf(certificate);
    const Result<QString> pinned = parseFingerprint(pin);
    if (!pinned) {
        return CertificateRefusal{pinned.error().message, fingerprint};
    }
    if (!pinned->isEmpty()) {
        if (*pinned == fingerprint) {
            return std::nullopt;
        }
        return CertificateRefusal{
            QObject::tr("The server's certificate is not the pinned one. If its operator "
                        "has replaced it, pin the new fingerprint: %1")
                .arg(fingerprint),
            fingerprint};
    }
    if (errors.isEmpty()) {
        return std::nullopt;
    }
    QStringList faults;
    for (const QSslError& error : errors) {
        faults.append(certificateFault(error, certificate));
    }
    faults.removeDuplicates();
    return CertificateRefusal{QObject::tr("The server's certificate is not trusted: %1. If its operator "
                                          "confirms this SHA-256 fingerprint, you can pin it: %2")
                                  .arg(faults.join("; "), fingerprint),
                              fingerprint};
}

} // namespace hashlamp
