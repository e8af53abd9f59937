#include "core/base/version.h"
#include "tests/support/test_process.h"

#include <QApplication>
#include <QFont>

#include <gtest/gtest.h>

#include <iostream>

namespace {

/// The offscreen platform complains of each thing that it cannot do, such as a tray.
void printUnlessOffscreenNoise(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& text)
{
    if (!text.startsWith("This plugin does not support") && !text.contains("systemTrayWindowChanged")) {
        std::cerr << text.toStdString() << '\n';
    }
}

} // namespace

int main(int argc, char* argv[])
{
    testing::InitGoogleTest(&argc, argv);
    const hashlamp::test::TestProcess process;
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("HASHLAMP_TEST_PLATFORM", "offscreen").toUtf8());
    qInstallMessageHandler(printUnlessOffscreenNoise);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setQuitOnLastWindowClosed(false);
    if (const QString family = qEnvironmentVariable("HASHLAMP_TEST_FONT"); !family.isEmpty()) {
        QApplication::setFont(QFont(family, 10));
    }
    hashlamp::setApplicationIdentity();
    return process.finish(RUN_ALL_TESTS());
}
