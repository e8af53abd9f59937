#include "core/work/pool_config.h"

#include <QObject>
#include <QUrl>

namespace hashlamp {

QString PoolConfig::displayName() const
{
    if (!name.isEmpty()) {
        return name;
    }
    return isPractice() ? QObject::tr("Practice pool (earns nothing)") : QUrl(url).authority();
}

PoolConfig practicePool()
{
    return {.id = "practice", .url = practiceUrl, .user = "learner"};
}

} // namespace hashlamp
