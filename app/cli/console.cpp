#include "app/cli/console.h"

#include "core/base/format.h"
#include "core/search/backend.h"

#include <QJsonDocument>
#include <QObject>

#include <cstdio>

namespace hashlamp {
namespace {

void writeLine(std::FILE* stream, const QByteArray& bytes)
{
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fputc('\n', stream);
    std::fflush(stream);
}

QByteArray harmlessText(const QString& text)
{
    QStringList lines = text.split('\n');
    std::transform(lines.begin(), lines.end(), lines.begin(), singleLine);
    return lines.join('\n').toUtf8();
}

} // namespace

void Console::print(const QString& text) const
{
    writeLine(m_json ? stderr : stdout, harmlessText(text));
}

void Console::printJson(const QJsonObject& object) const
{
    writeLine(stdout, QJsonDocument(object).toJson(QJsonDocument::Compact));
}

void Console::note(const QString& text) const
{
    writeLine(stderr, harmlessText(text));
}

ExitStatus Console::fail(const QString& message) const
{
    note("hashlamp-cli: " + message);
    return ExitStatus::Failed;
}

ExitStatus Console::fail(const Finding& finding) const
{
    QStringList lines{finding.cause, finding.evidence, finding.remedy};
    lines.removeAll(QString());
    const QString message = lines.join("\n  ");
    return finding.id == impossibleSetting ? wrongUsage(message) : fail(message);
}

ExitStatus Console::wrongUsage(const QString& message) const
{
    fail(message);
    return ExitStatus::WrongUsage;
}

} // namespace hashlamp
