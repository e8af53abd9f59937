#include "ui/session/window_context.h"

namespace hashlamp {

WindowContext::WindowContext(Backends backends, SourceFactory sourceFactory)
    : makeSource(std::move(sourceFactory)), catalog(std::move(backends)), miner(catalog, makeSource),
      pulse(miner), mining(profile, catalog, miner)
{
    // `mining` is the receiver because it is destroyed first.
    QObject::connect(&miner, &Miner::logged, &mining, [this](const LogEntry& entry) { log.add(entry); });
    QObject::connect(&miner, &Miner::traced, &mining,
                     [this](const TraceEntry& entry) { log.addTrace(entry); });
    QObject::connect(&miner, &Miner::snapshotChanged, &history, &History::recordSnapshot);
    QObject::connect(&miner, &Miner::shareResolved, &history, &History::recordShare);

    const auto report = [this](const QString& problem) {
        notices.post({.key = problem, .text = problem});
        log.add({.time = QDateTime::currentDateTime(), .severity = Severity::Warning, .text = problem});
    };
    QObject::connect(&history, &History::problemOccurred, &mining, report);
    QObject::connect(&profile, &Profile::problemOccurred, &mining, report);
    for (const QString& problem : profile.problems()) {
        report(problem);
    }
    catalog.refresh();
}

} // namespace hashlamp
