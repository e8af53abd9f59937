#pragma once

#include "opencl/search/variant.h"

#include <QByteArray>

namespace hashlamp {

inline constexpr auto searchKernelName = "searchNonces";
inline constexpr unsigned searchArgumentCount = 6;

/// The variant's files from kernels/, joined.
QByteArray kernelSource(const KernelVariant& variant);

QByteArray buildOptions(const KernelVariant& variant);

/// Changes whenever any kernel file does.
QString kernelFamilyDigest();

} // namespace hashlamp
