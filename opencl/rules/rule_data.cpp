#include "opencl/rules/rule_data.h"

#include <QFile>
#include <QJsonDocument>

// The macro works only outside namespaces.
static void linkRuleResources()
{
    Q_INIT_RESOURCE(rules);
}

namespace hashlamp {

QJsonObject readRuleData(const QString& fileName)
{
    linkRuleResources();
    QFile file(":/rules/" + fileName);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

} // namespace hashlamp
