#include "ui/dashboard/odds_card.h"

#include "core/base/format.h"
#include "core/bitcoin/odds.h"
#include "ui/dashboard/fact_list.h"

namespace hashlamp {
namespace {

/// The sensors' sum if every working device has one. Otherwise the user's own figure, if there is one.
double powerDrawn(const Snapshot& snapshot, const Settings& settings)
{
    double watts = 0;
    bool complete = true;
    for (const DeviceSnapshot& device : snapshot.devices) {
        watts += device.sensors.watts.value_or(0);
        complete = complete && (device.sensors.watts || device.state != DeviceSnapshot::State::Mining);
    }
    return (complete && watts > 0) ? watts : settings.assumedWatts;
}

FactList::Facts oddsFacts(const Odds& odds, bool practice)
{
    const auto about = [](double seconds) { return OddsCard::tr("about %1").arg(formatDuration(seconds)); };
    FactList::Facts facts{{OddsCard::tr("Time to a share"), about(odds.secondsPerShare)}};
    if (!practice) {
        facts.append({{OddsCard::tr("Time to a block"), about(odds.secondsPerBlock)},
                      {OddsCard::tr("Chance of a block in a day"), formatChance(odds.blockChanceInDay)},
                      {OddsCard::tr("Chance in a year"), formatChance(odds.blockChanceInYear)}});
    }
    return facts;
}

FactList::Facts costFacts(const RunningCost& cost, const QString& currency)
{
    QString day = OddsCard::tr("%L1 kWh").arg(cost.kilowattHoursPerDay, 0, 'f', 1);
    if (cost.costPerDay) {
        day = QStringList{day + ',', QLocale().toString(*cost.costPerDay, 'f', 2), currency}
                  .join(' ')
                  .trimmed();
    }
    FactList::Facts facts{{OddsCard::tr("Electricity a day"), day}};
    if (cost.joulesPerGigahash) {
        facts.append(
            {OddsCard::tr("Efficiency"), OddsCard::tr("%L1 J/GH").arg(*cost.joulesPerGigahash, 0, 'f', 1)});
    }
    return facts;
}

} // namespace

OddsCard::OddsCard(QWidget* parent)
    : Card(tr("Honest odds"), parent), m_facts(new FactList), m_verdict(new Label),
      m_costAdvice(new Label({}, Label::Role::Caption))
{
    body()->addWidget(m_facts);
    body()->addWidget(m_verdict);
    body()->addWidget(m_costAdvice);
    body()->addStretch();
}

void OddsCard::showSnapshot(const Snapshot& snapshot, const Settings& settings)
{
    const PoolSnapshot* pool = snapshot.running ? snapshot.activePool() : nullptr;
    const auto odds = pool == nullptr
                          ? std::nullopt
                          : computeOdds(snapshot.hashrate, pool->job->target, pool->job->header.bits);
    const QString plainTruth =
        tr("On mainnet a GPU or CPU earns next to nothing: mining there is a lottery ticket, not an income.");
    m_verdict->setTone(odds ? Tone::Normal : Tone::Muted);
    if (!odds) {
        m_facts->setFacts({});
        m_verdict->setText(plainTruth + ' ' + tr("Your own odds appear here once mining."));
        return m_costAdvice->showText({});
    }
    const bool practice = pool->config.isPractice();
    const auto cost =
        computeRunningCost(powerDrawn(snapshot, settings), snapshot.hashrate, settings.pricePerKilowattHour);
    m_facts->setFacts(oddsFacts(*odds, practice) +
                      (cost ? costFacts(*cost, settings.currency) : FactList::Facts()));
    m_verdict->setText(practice ? tr("Practice has no blocks to win.") + ' ' + plainTruth : odds->verdict());
    m_costAdvice->showText(!cost ? tr("For the cost, give the power and your price in Settings.")
                           : !cost->costPerDay
                               ? tr("For the cost, give your price for electricity in Settings.")
                               : QString());
}

} // namespace hashlamp
