#include "opencl/search/kernel_workshop.h"

#include "core/search/known_answer.h"
#include "opencl/probe/probe.h"
#include "opencl/rules/catalog.h"
#include "opencl/rules/failure_finding.h"
#include "opencl/search/kernel_source.h"

#include <QObject>

namespace hashlamp {

Result<std::unique_ptr<KernelWorkshop>, Finding> KernelWorkshop::open(const QString& deviceId,
                                                                      const QByteArray& ownSource)
{
    const auto device = findClDevice(deviceId);
    if (!device) {
        return findingFor(device.error());
    }
    auto session = ClSession::open(*device);
    if (!session) {
        return findingFor(session.error());
    }
    return std::make_unique<KernelWorkshop>(std::move(*session), ownSource);
}

KernelWorkshop::KernelWorkshop(ClSession session, QByteArray ownSource)
    : m_session(std::move(session)), m_traits(readTraits(m_session.device())),
      m_identity(driverIdentity(m_session.device())), m_ownSource(std::move(ownSource))
{
}

QByteArray KernelWorkshop::source(const KernelVariant& variant) const
{
    return runsOwnSource() ? m_ownSource : kernelSource(variant);
}

KernelWorkshop::Made KernelWorkshop::make(const KernelVariant& variant)
{
    const QByteArray options = buildOptions(variant);
    // Two cards of one model each have their own entry, since they start at the same moment.
    const QString key = ProgramCache::key(m_identity + m_session.device().id, source(variant), options);
    const std::optional<QByteArray> cached = m_cache.load(key);
    if (!cached) {
        return makeFromSource(variant, key);
    }

    // It is out of the cache while on trial, so that one that crashes the driver does so only once.
    m_cache.remove(key);
    Made fromCache = test(m_session.buildBinary(*cached, options), variant);
    if (fromCache) {
        m_cache.store(key, *cached);
        return fromCache;
    }
    Made rebuilt = makeFromSource(variant, key);
    if (rebuilt) {
        Finding note = makeFinding(QStringLiteral("stale-cached-binary"), fromCache.error().finding.evidence);
        note.severity = Severity::Info;
        note.remedy = QObject::tr("Nothing: the kernel was compiled again.");
        m_notes.push_back(note);
    }
    return rebuilt;
}

KernelWorkshop::Made KernelWorkshop::makeFromSource(const KernelVariant& variant, const QString& cacheKey)
{
    const QByteArray options = buildOptions(variant);
    const auto trial = probeBuild(m_session.device().id, source(variant), options, WantBinary::Yes);
    if (!trial) {
        return VariantFailure{trial.error()};
    }
    if (trial->status != CL_SUCCESS) {
        return VariantFailure::of({"clBuildProgram", trial->status, trial->log});
    }
    // Some drivers give no binary, or cannot load their own.
    if (!trial->binary.isEmpty()) {
        if (const auto program = m_session.buildBinary(trial->binary, options)) {
            Made made = test(program, variant);
            if (made) {
                m_cache.store(cacheKey, trial->binary);
            }
            return made;
        }
    }
    return test(m_session.buildSource(source(variant), options), variant);
}

KernelWorkshop::Made KernelWorkshop::test(const ClResult<ClProgram>& program,
                                          const KernelVariant& variant) const
{
    if (!program) {
        return VariantFailure::of(program.error());
    }
    auto kernel = m_session.createKernel(*program, searchKernelName);
    if (!kernel) {
        return VariantFailure::of(kernel.error());
    }
    const auto limit = static_cast<int>(m_session.maxWorkGroupSize(*kernel));
    auto searcher = std::make_unique<KernelSearcher>(m_session, std::move(*kernel), variant, m_traits);
    // The launch decides, not the limit: NVIDIA reports 256 for kernels that run in groups of 1024.
    if (const auto finding = runKnownAnswerTest(*searcher, variant.rolling)) {
        return VariantFailure{*finding, searcher->failedCall(), limit < variant.groupSize ? limit : 0};
    }
    return searcher;
}

} // namespace hashlamp
