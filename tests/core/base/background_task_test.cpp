#include "core/base/background_task.h"
#include "core/base/detached_thread.h"
#include "tests/support/testing.h"

#include <QThread>

namespace hashlamp {
namespace {

int waitUntilCancelled(const TaskControl& control)
{
    control.report(0.5, "waiting");
    while (!control.cancelled()) {
        QThread::msleep(1);
    }
    return 7;
}

TEST(BackgroundTask, ReportsProgressAndDeliversAfterACancel)
{
    BackgroundTask task;
    QObject::connect(&task, &BackgroundTask::progressed, &task, &BackgroundTask::cancel);
    int result = 0;
    task.start(waitUntilCancelled, [&](int value) { result = value; });
    EXPECT_TRUE(test::eventually([&] { return !task.isRunning(); }));
    EXPECT_EQ(result, 7);
}

TEST(BackgroundTask, DropsTheResultOfWorkWhoseOwnerIsGone)
{
    bool delivered = false;
    BackgroundTask().start(waitUntilCancelled, [&](int) { delivered = true; });
    EXPECT_TRUE(waitForDetachedThreads(std::chrono::minutes(1)));
    test::runEventLoopFor(std::chrono::milliseconds(10));
    EXPECT_FALSE(delivered);
}

} // namespace
} // namespace hashlamp
