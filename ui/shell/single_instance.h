#pragma once

#include <QLocalServer>
#include <QLockFile>

namespace hashlamp {

/// Keeps it to one window for each settings folder, since two would drive the same devices.
class SingleInstance : public QObject {
    Q_OBJECT
public:
    explicit SingleInstance(const QString& settingsFolder, QObject* parent = nullptr);

    /// False if another window has the folder. A lock that a crash left behind is taken over.
    bool claim();

    /// Hands a one-line request to the window that has the folder. It blocks, for a few seconds at most.
    bool tellOwner(const QByteArray& request) const;

signals:
    void requested(const QByteArray& request);

private:
    void listenTo(QLocalSocket* socket);

    QString m_name;
    QLockFile m_lock;
    QLocalServer m_server;
};

} // namespace hashlamp
