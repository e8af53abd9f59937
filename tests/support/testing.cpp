#include "tests/support/testing.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QEventLoop>
#include <QTimer>

void PrintTo(const QString& text, std::ostream* out)
{
    *out << '"' << text << '"';
}

void PrintTo(const QByteArray& bytes, std::ostream* out)
{
    *out << testing::PrintToString(bytes.toStdString());
}

std::ostream& operator<<(std::ostream& out, const QString& text)
{
    return out << text.toStdString();
}

namespace hashlamp::test {

bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit)
{
    for (const QDeadlineTimer deadline(limit); !condition();) {
        if (deadline.hasExpired()) {
            return false;
        }
        runEventLoopFor(std::chrono::milliseconds(2));
    }
    return true;
}

void runEventLoopFor(std::chrono::milliseconds duration)
{
    QEventLoop loop;
    QTimer::singleShot(duration, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

bool hasCorpus()
{
    return !qEnvironmentVariableIsEmpty("HASHLAMP_CORPUS");
}

QByteArray corpusFile(const QString& name)
{
    QFile file(QDir(qEnvironmentVariable("HASHLAMP_CORPUS")).filePath(name));
    EXPECT_TRUE(file.open(QIODevice::ReadOnly)) << file.fileName();
    return file.readAll();
}

QJsonDocument corpusJson(const QString& name)
{
    return QJsonDocument::fromJson(corpusFile(name));
}

QByteArray randomBytes(std::mt19937& random, qsizetype count)
{
    QByteArray bytes(count, Qt::Uninitialized);
    std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<char>(random()); });
    return bytes;
}

BlockHeader randomHeader(std::mt19937& random)
{
    return BlockHeader::fromBytes(randomBytes(random, BlockHeader::size));
}

} // namespace hashlamp::test
