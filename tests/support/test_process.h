#pragma once

#include <QTemporaryDir>

namespace hashlamp::test {

/// Keeps a test program, and those that it starts, out of the developer's own settings, history and keyring.
class TestProcess {
public:
    TestProcess();

    /// Returns `status`, or ends the process with it if a test left a thread stuck on purpose.
    int finish(int status) const;

private:
    QTemporaryDir m_home;
};

} // namespace hashlamp::test
