#pragma once

#include <optional>

namespace hashlamp {

/// In columns, if standard output is a terminal.
std::optional<int> terminalWidth();

} // namespace hashlamp
