#include "core/cpu/cpu_backend.h"

#include "core/base/version.h"
#include "core/cpu/cpu_searcher.h"
#include "core/search/benchmark.h"
#include "core/search/known_answer.h"

#include <QCoreApplication>
#include <QJsonArray>

namespace hashlamp {
namespace {

class CpuBackend final : public Backend {
    Q_DECLARE_TR_FUNCTIONS(CpuBackend)
public:
    QString id() const override { return nativeCpu; }

    Inventory listDevices() override
    {
        const DeviceInfo device{.id = nativeCpu,
                                .backend = id(),
                                .name = m_processor.name,
                                .vendor = m_processor.vendor,
                                .driverVersion = versionString(),
                                .kind = DeviceKind::Cpu,
                                .chip = hostChip,
                                .properties = properties()};
        return {{{.backend = id(), .name = tr("Native CPU"), .devices = {device}}}};
    }

    Result<std::unique_ptr<Searcher>, Finding> createSearcher(const DeviceInfo& /*device*/,
                                                              const SearchOptions& options) override
    {
        const int threads = options.threads.value_or(std::min(QThread::idealThreadCount(), maxCpuThreads));
        if (threads < 1 || threads > maxCpuThreads) {
            return Finding{impossibleSetting, Severity::Error,
                           tr("The CPU takes from 1 to %1 threads, not %2.").arg(maxCpuThreads).arg(threads),
                           tr("This processor runs %1 at once.").arg(QThread::idealThreadCount())};
        }
        const bool wantsPlainest = options.cautious && options.cpuPath.isEmpty();
        const auto paths = choosePaths(wantsPlainest ? m_paths.front().name : options.cpuPath);
        if (!paths) {
            return paths.error();
        }
        auto searcher = std::make_unique<cpu::CpuSearcher>(*paths, threads);
        if (!searcher->hasAllThreads()) {
            return Finding{impossibleSetting, Severity::Error,
                           tr("The system would not start %1 threads.").arg(threads), tr("Ask for fewer.")};
        }
        for (const bool rolling : {false, true}) {
            if (const auto finding = runKnownAnswerTest(*searcher, rolling)) {
                return *finding;
            }
        }
        return std::unique_ptr<Searcher>(std::move(searcher));
    }

    Result<TuneReport, Finding> tune(const DeviceInfo& device, const TaskControl& control) override
    {
        const cpu::PathChoice untuned = cpu::fastestPaths(m_paths);
        TuneReport report;
        for (const bool rolling : {false, true}) {
            for (const cpu::HashPath& path : m_paths) {
                control.report(static_cast<double>(report.variants.size()) / (2.0 * m_paths.size()),
                               path.name);
                TunedVariant variant = measurePath(device, path, rolling, control);
                if (control.cancelled()) {
                    report.cancelled = true;
                    return report;
                }
                variant.isDefault = path.name == untuned.forMode(rolling).name;
                report.variants.push_back(variant);
            }
        }
        for (TunedVariant& variant : report.variants) {
            variant.kept = variant.isDefault;
        }
        return report;
    }

    Result<KernelReport, Finding> reportKernel(const DeviceInfo& /*device*/, const SearchOptions& /*options*/,
                                               bool /*rolling*/) override
    {
        return Finding{impossibleSetting, Severity::Error,
                       tr("The native CPU back end runs no OpenCL kernel."), tr("Choose an OpenCL device.")};
    }

private:
    std::vector<Property> properties() const
    {
        const QStringList paths = cpuPathNames();
        const int threads = QThread::idealThreadCount();
        return {{"CPU_NAME", tr("Name"), tr("Identity"), m_processor.name, m_processor.name},
                {"CPU_VENDOR", tr("Vendor"), tr("Identity"), m_processor.vendor, m_processor.vendor},
                {"CPU_THREADS", tr("Threads"), tr("Compute"), QString::number(threads), threads,
                 tr("Mining uses them all, at low priority, unless told otherwise.")},
                {"CPU_PATHS", tr("Hashing paths"), tr("Compute"), paths.join(", "),
                 QJsonArray::fromStringList(paths), tr("Each start times them and takes the fastest.")}};
    }

    Result<cpu::PathChoice, Finding> choosePaths(const QString& name) const
    {
        if (name.isEmpty()) {
            return cpu::fastestPaths(m_paths);
        }
        for (const cpu::HashPath& path : m_paths) {
            if (path.name.compare(name, Qt::CaseInsensitive) == 0) {
                return cpu::PathChoice{path, path};
            }
        }
        return Finding{impossibleSetting, Severity::Error,
                       tr("This processor has no hashing path '%1'.").arg(name),
                       tr("It has: %1.").arg(cpuPathNames().join(", "))};
    }

    TunedVariant measurePath(const DeviceInfo& device, const cpu::HashPath& path, bool rolling,
                             const TaskControl& control)
    {
        const auto searcher = createSearcher(device, {.cpuPath = path.name});
        const auto rate = searcher ? measureHashrate(**searcher, rolling, Seconds(0.4), {control.stop})
                                   : Result<double, Finding>(searcher.error());
        if (!rate) {
            return {path.name, rolling, 0, rate.error().cause + ' ' + rate.error().evidence};
        }
        return {path.name, rolling, *rate};
    }

    const cpu::Processor m_processor = cpu::describeProcessor();
    const std::vector<cpu::HashPath> m_paths = cpu::availablePaths(m_processor);
};

} // namespace

QStringList cpuPathNames()
{
    QStringList names;
    for (const cpu::HashPath& path : cpu::availablePaths(cpu::describeProcessor())) {
        names << path.name;
    }
    return names;
}

std::shared_ptr<Backend> makeCpuBackend()
{
    return std::make_shared<CpuBackend>();
}

} // namespace hashlamp
