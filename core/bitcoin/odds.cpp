#include "core/bitcoin/odds.h"

#include "core/base/format.h"

#include <QObject>

#include <cmath>

namespace hashlamp {
namespace {

constexpr double secondsInDay = 86'400;
constexpr double secondsInYear = 365.25 * secondsInDay;

/// Blocks come as a Poisson process. expm1 keeps the digits of a tiny chance.
double chanceWithin(double seconds, double meanSeconds)
{
    return -std::expm1(-seconds / meanSeconds);
}

bool isPositiveAndFinite(double number)
{
    return std::isfinite(number) && number > 0;
}

} // namespace

QString Odds::verdict() const
{
    if (secondsPerBlock < 1) {
        return QObject::tr("Blocks come as fast as they can be handed in. Only a test network is this easy, "
                           "and its coins are worth nothing.");
    }
    const QString wait = QObject::tr("At %1, a block takes about %2 on average.")
                             .arg(formatHashrate(hashrate), formatDuration(secondsPerBlock));
    if (looksLikeMainnet()) {
        return wait + ' ' +
               QObject::tr("On mainnet a GPU or CPU earns next to nothing, far less than its electricity "
                           "costs: this is a lottery ticket, not an income.");
    }
    return wait + ' ' +
           QObject::tr(
               "This difficulty is far below mainnet's. The coins of a test network are worth nothing.");
}

std::optional<Odds> computeOdds(double hashesPerSecond, const Target& shareTarget, std::uint32_t bits)
{
    const auto network = Target::fromCompact(bits);
    if (!network || !isPositiveAndFinite(hashesPerSecond)) {
        return std::nullopt;
    }
    const double secondsPerBlock = network->expectedHashes() / hashesPerSecond;
    return Odds{.hashrate = hashesPerSecond,
                .networkDifficulty = network->difficulty(),
                .secondsPerShare = shareTarget.expectedHashes() / hashesPerSecond,
                .secondsPerBlock = secondsPerBlock,
                .blockChanceInDay = chanceWithin(secondsInDay, secondsPerBlock),
                .blockChanceInYear = chanceWithin(secondsInYear, secondsPerBlock)};
}

QString formatChance(double probability)
{
    if (!(probability > 0)) {
        return QObject::tr("none");
    }
    if (probability > 0.999) {
        return QObject::tr("over 99.9%");
    }
    if (probability >= 0.01) {
        const int decimals = probability < 0.0995 || probability > 0.99 ? 1 : 0;
        return QObject::tr("%1%").arg(probability * 100, 0, 'f', decimals);
    }
    const double oneIn = 1 / probability;
    if (oneIn >= 1e15) {
        return QObject::tr("1 in %1").arg(oneIn, 0, 'g', 2);
    }
    if (oneIn >= 1e12) {
        return QObject::tr("1 in %1 trillion").arg(oneIn / 1e12, 0, 'f', 1);
    }
    if (oneIn >= 1e9) {
        return QObject::tr("1 in %1 billion").arg(oneIn / 1e9, 0, 'f', 1);
    }
    if (oneIn >= 1e6) {
        return QObject::tr("1 in %1 million").arg(oneIn / 1e6, 0, 'f', 1);
    }
    return QObject::tr("1 in %L1").arg(std::llround(oneIn));
}

std::optional<RunningCost> computeRunningCost(double watts, double hashesPerSecond,
                                              double pricePerKilowattHour)
{
    if (!isPositiveAndFinite(watts)) {
        return std::nullopt;
    }
    RunningCost cost{.kilowattHoursPerDay = watts * 24 / 1000};
    if (isPositiveAndFinite(pricePerKilowattHour)) {
        cost.costPerDay = cost.kilowattHoursPerDay * pricePerKilowattHour;
    }
    if (isPositiveAndFinite(hashesPerSecond)) {
        cost.joulesPerGigahash = watts / (hashesPerSecond / 1e9);
    }
    return cost;
}

} // namespace hashlamp
