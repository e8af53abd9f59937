#pragma once

#include <QAbstractSocket>

namespace hashlamp {

/// The cause and what to try. `server` is "host:port"; `ownWords` is Qt's errorString(), for rare errors.
QString describeSocketError(QAbstractSocket::SocketError error, const QString& server,
                            const QString& ownWords);

} // namespace hashlamp
