#pragma once

#include <QString>

namespace hashlamp {

/// Makes a crash of this process leave no core file and open no dialog, and leaves Ctrl+C to its parent.
void becomeQuietChild();

/// Blocks until standard input is closed.
void waitForEndOfInput();

/// For the exit code that QProcess gives after a crash.
QString crashName(int exitCode);

} // namespace hashlamp
