#include "ui/session/event_log.h"

#include <QObject>

namespace hashlamp {
namespace {

QString cutShort(const QString& text, qsizetype limit)
{
    return text.size() <= limit
               ? text
               : text.left(limit) + QObject::tr("… (%L1 more characters)").arg(text.size() - limit);
}

} // namespace

void EventLog::add(LogEntry entry)
{
    entry.text = cutShort(entry.text, maxLogCharacters);
    m_entries.push_back(std::move(entry));
    ++m_entriesAdded;
    if (m_entries.size() > maxEntries) {
        m_entries.pop_front();
    }
}

void EventLog::addTrace(TraceEntry entry)
{
    entry.text = cutShort(entry.text, maxTraceCharacters);
    m_traceTotal += entry.text.size();
    m_trace.push_back(std::move(entry));
    ++m_traceAdded;
    while (m_trace.size() > maxEntries || m_traceTotal > maxTraceTotal) {
        m_traceTotal -= m_trace.front().text.size();
        m_trace.pop_front();
    }
}

void EventLog::clearTrace()
{
    m_trace.clear();
    m_traceTotal = 0;
}

} // namespace hashlamp
