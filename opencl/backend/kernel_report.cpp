#include "opencl/backend/kernel_report.h"

#include "opencl/rules/failure_finding.h"
#include "opencl/runtime/cl_session.h"

#include <QDateTime>
#include <QRegularExpression>

namespace hashlamp {

Result<KernelReport, Finding> reportOnSource(const ClSession& session, const QByteArray& source,
                                             QByteArray options, const char* entry)
{
    if (session.device().hasExtension(u"cl_nv_compiler_options")) {
        // The second makes the build new to the driver's own cache, which keeps no logs.
        options += " -cl-nv-verbose -DBUILT_AT=" + QByteArray::number(QDateTime::currentMSecsSinceEpoch());
    }
    const auto program = session.buildSource(source, options);
    const auto kernel = program ? session.createKernel(*program, entry) : program.error();
    if (!kernel) {
        return findingFor(kernel.error());
    }

    KernelReport report{.buildOptions = QString::fromLatin1(options), .buildLog = session.buildLog(*program)};
    report.registers = registersInBuildLog(report.buildLog);
    report.maxWorkGroupSize = static_cast<qint64>(session.maxWorkGroupSize(*kernel));
    if (const auto bytes = session.kernelInfo(*kernel, CL_KERNEL_PRIVATE_MEM_SIZE)) {
        report.privateMemoryBytes = static_cast<qint64>(infoValue<cl_ulong>(bytes));
    }
    if (const auto binary = session.binary(*program)) {
        const QByteArray text(binary->constData());
        report.binaryIsText = !text.isEmpty() && text.size() >= binary->size() - 1;
        report.binary = report.binaryIsText ? text : *binary;
    }
    return report;
}

std::optional<int> registersInBuildLog(const QString& log)
{
    const auto match = QRegularExpression(R"((?|Used (\d+) registers|\bVGPRS: (\d+)))").match(log);
    return match.hasMatch() ? std::optional(match.captured(1).toInt()) : std::nullopt;
}

} // namespace hashlamp
