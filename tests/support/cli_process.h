#pragma once

#include <QJsonObject>
#include <QProcessEnvironment>

namespace hashlamp::test {

struct CliRun {
    int status = -1; ///< -1 if it crashed or never ended.
    QString out;
    QString err;

    /// The last line of standard output.
    QJsonObject json() const;
};

/// The hashlamp-cli that was built beside the tests.
QString cliPath();

/// Runs it to its end. The event loop runs meanwhile, so servers in the test can answer it.
CliRun runCli(const QStringList& arguments, const QMap<QString, QString>& environment = {},
              const QByteArray& input = {});

} // namespace hashlamp::test
