#pragma once

#include <QString>

namespace hashlamp {

QString versionString();

/// "hashlamp/1.0.0", as told to pools and nodes.
QString userAgent();

/// Names the application, which fixes where QStandardPaths puts settings, history and caches.
void setApplicationIdentity();

} // namespace hashlamp
