#include "opencl/system/linux_tree.h"

#include <QFileInfo>

namespace hashlamp {

SystemFacts readHostSystem(const QProcessEnvironment& environment)
{
    return readLinuxSystem(LinuxTree({}, environment, [](const QString& path) {
        const QFileInfo file(path);
        return file.isReadable() && file.isWritable();
    }));
}

} // namespace hashlamp
