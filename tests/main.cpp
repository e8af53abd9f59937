#include "core/base/version.h"
#include "tests/support/test_process.h"

#include <QCoreApplication>

#include <gtest/gtest.h>

int main(int argc, char* argv[])
{
    testing::InitGoogleTest(&argc, argv);
    const hashlamp::test::TestProcess process;
    const QCoreApplication application(argc, argv);
    hashlamp::setApplicationIdentity();
    return process.finish(RUN_ALL_TESTS());
}
