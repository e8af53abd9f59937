#include "core/base/detached_thread.h"

#include <QDeadlineTimer>
#include <QThread>

#include <mutex>
#include <vector>

namespace hashlamp {
namespace {

struct ThreadList {
    std::mutex mutex;
    std::vector<std::shared_ptr<QThread>> threads;
};

ThreadList& detachedThreads()
{
    // Never destroyed: deleting a running QThread aborts the process.
    static auto* list = new ThreadList;
    return *list;
}

} // namespace

void startDetachedThread(const QString& name, std::function<void()> body)
{
    // Moved out so that what the body owns is released on its own thread.
    std::shared_ptr<QThread> thread(
        QThread::create([body = std::move(body)]() mutable { std::exchange(body, nullptr)(); }));
    thread->setObjectName(name);
    thread->moveToThread(nullptr);

    ThreadList& list = detachedThreads();
    const std::scoped_lock lock(list.mutex);
    std::erase_if(list.threads, [](const auto& earlier) { return earlier->wait(QDeadlineTimer(0)); });
    thread->start();
    list.threads.push_back(std::move(thread));
}

bool waitForDetachedThreads(std::chrono::milliseconds patience)
{
    ThreadList& list = detachedThreads();
    std::unique_lock lock(list.mutex);
    const auto threads = list.threads;
    lock.unlock();

    const QDeadlineTimer deadline(patience);
    return std::all_of(threads.begin(), threads.end(),
                       [&](const auto& thread) { return thread->wait(deadline); });
}

} // namespace hashlamp
