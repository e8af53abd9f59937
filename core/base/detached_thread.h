#pragma once

#include <QString>

#include <chrono>
#include <functional>

namespace hashlamp {

/// Runs `body` on a QThread that nobody joins, because a call into a driver may never return.
void startDetachedThread(const QString& name, std::function<void()> body);

/// False if some are still running when the time is up. The process must then leave through std::_Exit, since
/// static destructors would pull the driver from under them.
bool waitForDetachedThreads(std::chrono::milliseconds patience);

} // namespace hashlamp
