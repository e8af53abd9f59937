#include "core/base/version.h"

#include <QCoreApplication>

namespace hashlamp {

QString versionString()
{
    return HASHLAMP_VERSION;
}

QString userAgent()
{
    return "hashlamp/" + versionString();
}

void setApplicationIdentity()
{
    QCoreApplication::setApplicationName("hashlamp");
    QCoreApplication::setApplicationVersion(versionString());
}

} // namespace hashlamp
