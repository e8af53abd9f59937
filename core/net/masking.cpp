#include "core/net/masking.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace hashlamp {
namespace {

constexpr qsizetype shortestRecognisableSecret = 4;

QString jsonEscaped(const QString& text)
{
    return QString::fromUtf8(QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact))
        .mid(2)
        .chopped(2);
}

/// As Python's and PHP's JSON writers give it.
QString asciiEscaped(const QString& text)
{
    QString escaped;
    for (const QChar character : jsonEscaped(text)) {
        escaped += character.unicode() < 0x80 ? character : QString::asprintf("\\u%04x", character.unicode());
    }
    return escaped;
}

void maskSecret(QString& text, const QString& secret)
{
    if (secret.isEmpty()) {
        return;
    }
    for (const QString& form :
         {asciiEscaped(secret).replace('/', "\\/"), asciiEscaped(secret), jsonEscaped(secret), secret}) {
        if (secret.size() >= shortestRecognisableSecret) {
            text.replace(form, maskedSecret);
            continue;
        }
        for (const QChar quote : {u'"', u'\''}) {
            text.replace(quote + form + quote, quote + QString(maskedSecret) + quote);
        }
    }
}

} // namespace

QString maskSecrets(QString text, const PoolSecrets& secrets)
{
    // The longer first, since it may contain the other.
    const bool poolFirst = secrets.password.size() >= secrets.proxyPassword.size();
    maskSecret(text, poolFirst ? secrets.password : secrets.proxyPassword);
    maskSecret(text, poolFirst ? secrets.proxyPassword : secrets.password);
    return text;
}

} // namespace hashlamp
