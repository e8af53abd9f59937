#pragma once

#include <QByteArray>
#include <QString>

#include <optional>

namespace hashlamp {

/// Compiled programs, one file each. A file that cannot be read or written only costs a compilation.
class ProgramCache {
public:
    /// In the user's cache folder.
    ProgramCache();
    explicit ProgramCache(QString folder) : m_folder(std::move(folder)) {}

    /// Stands for everything that a binary depends on.
    static QString key(const QString& driverIdentity, const QByteArray& source, const QByteArray& options);

    /// Nothing if the entry is missing, damaged or of another format.
    std::optional<QByteArray> load(const QString& key) const;

    /// Also drops the oldest entries beyond `maxEntries`.
    void store(const QString& key, const QByteArray& binary) const;
    void remove(const QString& key) const;

    static constexpr int maxEntries = 128;

private:
    QString pathOf(const QString& key) const;

    QString m_folder;
};

} // namespace hashlamp
