#include "app/platform/terminal.h"

#include <qt_windows.h>

namespace hashlamp {

std::optional<int> terminalWidth()
{
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) == FALSE) {
        return std::nullopt;
    }
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

} // namespace hashlamp
