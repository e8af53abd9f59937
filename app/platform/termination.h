#pragma once

#include <QObject>

#include <functional>

namespace hashlamp {

/// Calls `handler` from the event loop of `context` on SIGINT, SIGTERM or SIGHUP, or their like on Windows.
/// A process has one handler at a time.
void onTermination(QObject& context, std::function<void()> handler);

} // namespace hashlamp
