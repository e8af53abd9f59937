#pragma once

#include "core/base/result.h"
#include "core/work/pool_config.h"

#include <QCommandLineParser>

#include <vector>

namespace hashlamp {

void declarePoolOptions(QCommandLineParser& parser);

/// The pools of -o or --practice, in priority order; none if neither is given. An error never repeats a
/// password.
Result<std::vector<PoolAccess>> readPoolOptions(const QCommandLineParser& parser);

/// From --pass-file or the environment, for stored pools whose password the keychain does not give.
Result<PoolSecrets> readFallbackSecrets(const QCommandLineParser& parser);

} // namespace hashlamp
