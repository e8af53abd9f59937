#pragma once

namespace hashlamp {

/// The last call of main(). Gives the device threads a moment to end and returns `status`; if one is stuck in
/// a driver, it ends the process there and then.
int finishProcess(int status);

} // namespace hashlamp
