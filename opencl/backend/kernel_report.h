#pragma once

#include "core/base/result.h"
#include "core/search/reports.h"

namespace hashlamp {

class ClSession;

/// Compiles the source afresh, for its log, and asks the driver about the kernel `entry`. The source must
/// have been through a trial build.
Result<KernelReport, Finding> reportOnSource(const ClSession& session, const QByteArray& source,
                                             QByteArray options, const char* entry);

/// From the statistics that NVIDIA's and Mesa's compilers print.
std::optional<int> registersInBuildLog(const QString& log);

} // namespace hashlamp
