#pragma once

#include <QTemporaryDir>

namespace hashlamp::test {

/// A small, slow kernel with the argument list of "poclbm", "phatk", "diablo" or "diakgcn". It finds nothing
/// unless every argument is right. To spoil it, define IS_HIT(word), REPORTED(nonce) or SKIPPED through
/// withMacro().
QByteArray classicKernelSource(const QString& interfaceName);

QByteArray withMacro(const QByteArray& source, const QByteArray& definition);

/// A file that lasts as long as this does.
class KernelOnDisk {
public:
    explicit KernelOnDisk(const QByteArray& bytes);

    QString path() const { return m_folder.filePath("my kernel.txt"); }

private:
    QTemporaryDir m_folder;
};

} // namespace hashlamp::test
