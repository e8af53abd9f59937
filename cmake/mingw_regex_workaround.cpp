// Linked into every MinGW program.
//
// MinGW's GCC frees a thread's thread_local storage before it runs that storage's destructors. Qt keeps the
// stack of its regular-expression JIT there, so a thread that has matched a pattern crashes as it ends, or
// hangs the process at exit. Without the JIT, Qt never touches that variable.

#include <cstdlib>

namespace {

[[maybe_unused]] const int regexJitTurnedOff = _putenv_s("QT_ENABLE_REGEXP_JIT", "0");

} // namespace
