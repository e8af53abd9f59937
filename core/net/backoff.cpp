#include "core/net/backoff.h"

#include <QRandomGenerator>

#include <algorithm>
#include <utility>

namespace hashlamp {

Backoff::Backoff(std::chrono::milliseconds first, std::chrono::milliseconds cap)
    : m_first(first), m_cap(cap), m_next(first)
{
}

std::chrono::milliseconds Backoff::next()
{
    const std::chrono::milliseconds wait = std::exchange(m_next, std::min(m_next * 2, m_cap));
    return wait -
           std::chrono::milliseconds(QRandomGenerator::global()->bounded(qint64{wait.count() / 4 + 1}));
}

} // namespace hashlamp
