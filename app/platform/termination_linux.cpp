#include "app/platform/termination.h"

#include <QSocketNotifier>

#include <csignal>
#include <sys/eventfd.h>

namespace hashlamp {
namespace {

// Writing to a descriptor is nearly all that a signal handler may do.
int terminationEvent = -1;

void noteTermination(int /*signal*/)
{
    eventfd_write(terminationEvent, 1);
}

} // namespace

void onTermination(QObject& context, std::function<void()> handler)
{
    terminationEvent = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    auto* notifier = new QSocketNotifier(terminationEvent, QSocketNotifier::Read, &context);
    QObject::connect(notifier, &QSocketNotifier::activated, &context, [handler = std::move(handler)] {
        eventfd_t count = 0;
        eventfd_read(terminationEvent, &count);
        handler();
    });

    struct sigaction action = {};
    action.sa_handler = noteTermination;
    action.sa_flags = SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction before = {};
        sigaction(signal, nullptr, &before);
        // Under nohup, a hang-up must stay ignored.
        if (signal != SIGHUP || before.sa_handler != SIG_IGN) {
            sigaction(signal, &action, nullptr);
        }
    }
}

} // namespace hashlamp
