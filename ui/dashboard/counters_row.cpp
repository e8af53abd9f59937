#include "ui/dashboard/counters_row.h"

#include "core/base/format.h"
#include "ui/kit/card.h"

namespace hashlamp {
namespace {

QString countText(quint64 count)
{
    return QLocale().toString(count);
}

QString portionText(quint64 part, quint64 whole)
{
    return whole == 0 ? QString()
                      : CountersRow::tr("%L1% of all").arg(100.0 * part / whole, 0, 'f', part == 0 ? 0 : 1);
}

} // namespace

CountersRow::CountersRow(QWidget* parent)
    : QWidget(parent), m_rate(new StatTile(tr("Hashrate"))), m_accepted(new StatTile(tr("Accepted"))),
      m_rejected(new StatTile(tr("Rejected"))), m_stale(new StatTile(tr("Stale"))),
      m_errors(new StatTile(tr("Hardware errors"))), m_best(new StatTile(tr("Best share")))
{
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    const auto add = [&](StatTile* tile, int width, const QString& meaning) {
        tile->setToolTip(plainToolTip(meaning));
        tile->setAccessibleDescription(meaning);
        layout->addWidget(tile, width);
    };
    add(m_rate, 15, tr("Hashes really done each second, over the last five."));
    add(m_accepted, 12,
        tr("Shares that the pool took, since the last start. A share is a hash below its target."));
    add(m_rejected, 10, tr("Shares that the pool refused. The Log has its reasons."));
    add(m_stale, 10, tr("Shares whose job had ended before they arrived. A few are normal."));
    add(m_errors, 13, tr("Results that were wrong when checked on the CPU. They are never sent."));
    add(m_best, 13, tr("The highest difficulty that one hash reached. A block needs the network's."));
}

void CountersRow::setRecords(const HistoryView& view)
{
    m_bestEver = view.bestShare ? view.bestShare->difficulty : 0;
    m_bestPracticeEver = view.bestPracticeShare ? view.bestPracticeShare->difficulty : 0;
}

void CountersRow::showSnapshot(const Snapshot& snapshot)
{
    const ShareTally& shares = snapshot.shares;
    const quint64 all = shares.accepted + shares.rejected + shares.stale + shares.unanswered;
    m_rate->setValue(snapshot.running ? formatHashrate(snapshot.hashrate) : "–",
                     snapshot.hashes > 0 ? tr("Average %1").arg(formatHashrate(snapshot.averageHashrate))
                                         : QString());

    const double sinceShare = std::max<double>(1, shares.lastAccepted.secsTo(snapshot.time));
    m_accepted->setValue(countText(shares.accepted), shares.accepted > 0 && snapshot.running
                                                         ? tr("Last %1 ago").arg(formatDuration(sinceShare))
                                                         : QString());
    m_rejected->setValue(countText(shares.rejected), portionText(shares.rejected, all),
                         shares.rejected > 0 ? Tone::Bad : Tone::Normal);
    m_stale->setValue(countText(shares.stale), shares.unanswered > 0
                                                   ? tr("%L1 unanswered").arg(shares.unanswered)
                                                   : portionText(shares.stale, all));
    m_errors->setValue(countText(snapshot.hardwareErrors), {},
                       snapshot.hardwareErrors > 0 ? Tone::Bad : Tone::Normal);

    const bool practice = !snapshot.pools.empty() && snapshot.pools.front().config.isPractice();
    const double ever = std::max(practice ? m_bestPracticeEver : m_bestEver, shares.bestDifficulty);
    m_best->setValue(shares.bestDifficulty > 0 ? formatDifficulty(shares.bestDifficulty) : "–",
                     ever > 0 ? tr("Record %1").arg(formatDifficulty(ever)) : QString());
}

} // namespace hashlamp
