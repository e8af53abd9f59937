#include "opencl/foreign/classic_self_test.h"

#include "core/search/known_answer.h"

#include <QObject>
#include <QtEndian>

namespace hashlamp {
namespace {

constexpr std::uint32_t classicTrialSize = 1024;

QString hexOf(std::uint32_t word)
{
    return QString::asprintf("0x%08x", word);
}

QString describeClassicFault(const std::vector<std::uint32_t>& reported, std::uint32_t expected)
{
    if (reported.empty()) {
        return QObject::tr("No hits: the test block's nonce, %1, was not reported.").arg(hexOf(expected));
    }
    const std::uint32_t got = reported.front();
    const auto offset = static_cast<std::int32_t>(got - expected);
    if (reported.size() == 1 && got == qbswap(expected)) {
        return QObject::tr("Nonces have their bytes swapped: got %1 for %2.")
            .arg(hexOf(got), hexOf(expected));
    }
    if (reported.size() == 1) {
        return QObject::tr("Nonces are off by a constant, %1: got %2 for %3.")
            .arg(QString::asprintf("%+d", offset), hexOf(got), hexOf(expected));
    }
    const auto wrong = std::ssize(reported) - std::count(reported.begin(), reported.end(), expected);
    if (wrong == 0) {
        return QObject::tr("Repeated hits: the test block's nonce was reported %1 times.")
            .arg(reported.size());
    }
    return QObject::tr("Wrong hashes: %1 of the %2 nonces reported do not meet the test target.")
        .arg(wrong)
        .arg(reported.size());
}

} // namespace

std::optional<Finding> runClassicSelfTest(const ClassicTrial& trial, int vectorWidth)
{
    const BlockHeader block = genesisHeader();
    const std::vector<std::uint32_t> expected{qbswap(block.nonce)};
    for (int lane = 0; lane < vectorWidth; ++lane) {
        const std::uint32_t first = expected.front() - classicTrialSize * 5 / 8 - lane;
        const auto reported = trial(block, first, classicTrialSize);
        if (!reported) {
            return reported.error();
        }
        if (*reported != expected) {
            const QString where =
                lane == 0 ? QString() : QObject::tr(" That is in vector lane %1; lane 0 is right.").arg(lane);
            return wrongClassicKernel(describeClassicFault(*reported, expected.front()) + where);
        }
    }
    const auto alone = trial(block, expected.front(), 1);
    if (!alone) {
        return alone.error();
    }
    if (*alone != expected) {
        return wrongClassicKernel(QObject::tr(
            "Nonces are off by a constant: the first work-item does not hash the nonce in 'base'."));
    }
    return std::nullopt;
}

Finding wrongClassicKernel(const QString& evidence)
{
    Finding finding = wrongResults(evidence);
    finding.cause = QObject::tr("The kernel file runs, but its results do not match the CPU's.");
    finding.remedy = QObject::tr(
        "Correct the kernel. If Hashlamp's own kernel fails too, the device or its driver is at fault.");
    return finding;
}

} // namespace hashlamp
