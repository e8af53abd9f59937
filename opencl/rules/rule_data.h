#pragma once

#include <QJsonObject>

namespace hashlamp {

/// One of this folder's JSON files, as compiled into the program.
QJsonObject readRuleData(const QString& fileName);

} // namespace hashlamp
