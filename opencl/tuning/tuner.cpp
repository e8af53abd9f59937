#include "opencl/tuning/tuner.h"

#include "opencl/search/variant_choice.h"

#include <QObject>

#include <algorithm>

namespace hashlamp {
namespace {

/// A smaller gain may be noise.
constexpr double gainWorthKeeping = 1.005;

/// Each sets one value of one setting.
using Change = std::function<void(KernelVariant&)>;

template <typename Value>
void addChanges(std::vector<Change>& changes, Value KernelVariant::*setting, const std::vector<Value>& values)
{
    for (const Value value : values) {
        changes.emplace_back([=](KernelVariant& variant) { variant.*setting = value; });
    }
}

/// The settings that matter most come first.
std::vector<Change> changesToTry(const DeviceTraits& traits, bool rolling)
{
    using Values = std::vector<int>;
    std::vector<Change> changes;
    addChanges(changes, &KernelVariant::path, traits.paths);
    addChanges(changes, &KernelVariant::width, traits.isCpu ? Values{1, 4, 8, 16} : Values{1, 2, 3, 4});
    addChanges(changes, &KernelVariant::groupSize,
               traits.isCpu ? Values{1, 16} : Values{64, 128, 256, 512, 1024});
    addChanges(changes, &KernelVariant::passes, rolling ? Values{1, 4, 16} : Values{1, 16, 64, 256});
    addChanges(changes, &KernelVariant::versions,
               rolling ? Values{16, 32, 64, KernelVariant::maxVersions} : Values{});
    return changes;
}

/// The search through one mode's variants.
class ModeTuner {
public:
    ModeTuner(const DeviceTraits& traits, bool rolling, const MeasureVariant& measure,
              const TaskControl& control)
        : m_traits(traits), m_measure(measure), m_control(control), m_tried{defaultVariant(traits, rolling)}
    {
    }

    /// Appends to the report. The finding is that of the default, if nothing works.
    Result<KernelVariant, Finding> run(TuneReport& report)
    {
        const KernelVariant untuned = m_tried.front();
        const std::vector<Change> changes = changesToTry(m_traits, untuned.rolling);
        announce(untuned, 0);
        const auto untunedRate = m_measure(untuned);
        record(untuned, untunedRate);
        for (std::size_t index = 0; index < changes.size() && !m_control.cancelled(); ++index) {
            KernelVariant variant = m_tried[m_best];
            changes[index](variant);
            if (fitsDevice(variant, m_traits) && std::ranges::count(m_tried, variant) == 0) {
                announce(variant, static_cast<double>(index + 1) / static_cast<double>(changes.size() + 1));
                challenge(variant);
            }
        }
        if (!m_control.cancelled() && !m_results[m_best].failure.isEmpty()) {
            return untunedRate.error();
        }
        if (m_control.cancelled()) {
            m_results.pop_back(); // Its measurement was cut short.
        } else {
            m_results[m_best].kept = true;
        }
        report.variants.insert(report.variants.end(), m_results.begin(), m_results.end());
        return m_tried[m_best];
    }

private:
    void announce(const KernelVariant& variant, double fractionOfMode) const
    {
        const QString step =
            variant.rolling ? QObject::tr("Version rolling: %1") : QObject::tr("Fixed version: %1");
        m_control.report(((variant.rolling ? 1 : 0) + fractionOfMode) / 2, step.arg(variant.name()));
    }

    void record(const KernelVariant& variant, const Result<double, Finding>& rate)
    {
        m_results.push_back({.name = variant.name(),
                             .rolling = variant.rolling,
                             .hashesPerSecond = rate ? *rate : 0,
                             .failure = rate ? QString() : rate.error().cause,
                             .isDefault = m_results.empty()});
    }

    void challenge(const KernelVariant& variant)
    {
        m_tried.push_back(variant);
        record(variant, m_measure(variant));
        const auto isAhead = [this] {
            return m_results.back().hashesPerSecond > m_results[m_best].hashesPerSecond * gainWorthKeeping;
        };
        if (isAhead() && m_results[m_best].failure.isEmpty() && !m_control.cancelled()) {
            // The leader may have been measured on a cold or a busy device, so it gets another go.
            if (const auto again = m_measure(m_tried[m_best])) {
                m_results[m_best].hashesPerSecond = std::max(m_results[m_best].hashesPerSecond, *again);
            }
        }
        m_best = isAhead() ? m_tried.size() - 1 : m_best;
    }

    const DeviceTraits& m_traits;
    const MeasureVariant& m_measure;
    const TaskControl& m_control;
    std::vector<KernelVariant> m_tried;
    std::vector<TunedVariant> m_results;
    std::size_t m_best = 0;
};

} // namespace

Result<Tuning, Finding> tuneVariants(const DeviceTraits& traits, const MeasureVariant& measure,
                                     const TaskControl& control)
{
    Tuning tuning;
    for (const bool rolling : {false, true}) {
        if (control.cancelled()) {
            break;
        }
        const auto kept = ModeTuner(traits, rolling, measure, control).run(tuning.report);
        if (!kept) {
            return kept.error();
        }
        tuning.kept.forMode(rolling) = *kept;
    }
    tuning.report.cancelled = control.cancelled();
    for (TunedVariant& variant : tuning.report.variants) {
        variant.kept = variant.kept && !tuning.report.cancelled;
    }
    return tuning;
}

} // namespace hashlamp
