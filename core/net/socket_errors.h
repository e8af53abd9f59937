#pragma once

#include <QAbstractSocket>
#include <QNetworkReply>

namespace hashlamp {

/// The cause and what to try. `server` is "host:port"; `ownWords` is Qt's errorString(), for rare errors.
QString describeSocketError(QAbstractSocket::SocketError error, const QString& server,
                            const QString& ownWords);

/// The same for an HTTP request that got no answer.
QString describeNetworkError(QNetworkReply::NetworkError error, const QString& server,
                             const QString& ownWords);

} // namespace hashlamp
