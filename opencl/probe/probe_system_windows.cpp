#include "opencl/probe/probe_system.h"

#include <qt_windows.h>

namespace hashlamp {

void becomeQuietChild()
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetConsoleCtrlHandler(nullptr, TRUE);
}

void waitForEndOfInput()
{
    // A blocking read would hold a lock on the handle that a loading DLL's runtime also takes.
    while (PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), nullptr, 0, nullptr, nullptr, nullptr)) {
        Sleep(100);
    }
}

QString crashName(int exitCode)
{
    return QString::asprintf("exception 0x%08X", static_cast<unsigned>(exitCode));
}

} // namespace hashlamp
