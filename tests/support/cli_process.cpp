#include "tests/support/cli_process.h"

#include "tests/support/testing.h"

#include <QCoreApplication>
#include <QProcess>

namespace hashlamp::test {

QJsonObject CliRun::json() const
{
    return QJsonDocument::fromJson(out.trimmed().section('\n', -1).toUtf8()).object();
}

QString cliPath()
{
    return QCoreApplication::applicationDirPath() + "/hashlamp-cli";
}

CliRun runCli(const QStringList& arguments, const QMap<QString, QString>& environment,
              const QByteArray& input)
{
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    for (auto entry = environment.begin(); entry != environment.end(); ++entry) {
        variables.insert(entry.key(), entry.value());
    }
    QProcess process;
    process.setProcessEnvironment(variables);
    process.start(cliPath(), arguments);
    process.write(input);
    process.closeWriteChannel();

    const bool ended =
        eventually([&] { return process.state() == QProcess::NotRunning; }, std::chrono::minutes(8));
    const bool exited =
        ended && process.error() != QProcess::FailedToStart && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

} // namespace hashlamp::test
