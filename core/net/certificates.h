#pragma once

#include "core/base/result.h"

#include <QSslCertificate>
#include <QSslError>

#include <optional>

namespace hashlamp {

/// SHA-256, as 64 lower-case hex digits.
QString fingerprintOf(const QSslCertificate& certificate);

/// Takes colons, spaces, upper case and the label that `openssl x509 -fingerprint` prints. Blank stays blank.
Result<QString> parseFingerprint(const QString& typed);

struct CertificateRefusal {
    QString reason;      ///< For SourceStatus::detail.
    QString fingerprint; ///< For SourceStatus::untrustedCertificate.
};

/// Nothing if the server may be trusted. With a pin, that one certificate is trusted, whatever its faults,
/// and no other. So ask on sslErrors(), and again with no errors on encrypted(), before anything is sent.
std::optional<CertificateRefusal> judgeCertificate(const QSslCertificate& certificate,
                                                   const QList<QSslError>& errors, const QString& pin);

} // namespace hashlamp
