#include "app/platform/termination.h"

#include <QWinEventNotifier>
#include <qt_windows.h>

namespace hashlamp {
namespace {

HANDLE terminationEvent = nullptr;

BOOL WINAPI noteTermination(DWORD kind)
{
    SetEvent(terminationEvent);
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) {
        // Windows ends the process as soon as this returns, so give the main thread time to finish.
        Sleep(3000);
    }
    return TRUE;
}

} // namespace

void onTermination(QObject& context, std::function<void()> handler)
{
    terminationEvent = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    auto* notifier = new QWinEventNotifier(terminationEvent, &context);
    QObject::connect(notifier, &QWinEventNotifier::activated, &context, std::move(handler));
    SetConsoleCtrlHandler(noteTermination, TRUE);
}

} // namespace hashlamp
