#include "opencl/rules/fold_log.h"

#include "opencl/rules/log_text.h"

#include <QObject>

namespace hashlamp {

QString foldBuildLog(const QString& log)
{
    static const QRegularExpression compilerError(
        R"((?::\d+:|, line \d+:|\(\d+\) ?:) (?:catastrophic |fatal )?error\b|\berror: \S{1,200}:\d+:\d|)"
        R"(^(?:fatal )?error: |LLVM ERROR:|Error: Code selection|\bptxas.{0,80}?(?:error|fatal) *:)",
        QRegularExpression::MultilineOption);
    static const QRegularExpression nextMessage(R"(\b(?:error|warning|note)s?\b)");
    constexpr int mostLines = 6;
    constexpr int widestLine = 300;

    const QString plain = plainLog(log).trimmed();
    const QRegularExpressionMatch match = compilerError.match(plain);
    if (!match.hasMatch()) {
        return {};
    }

    // The compiler quotes the source and points at the place on the lines that follow.
    QStringList kept{sightingOf(plain, match).line()};
    const QStringList following = plain.mid(match.capturedEnd(), mostLines * widestLine).split('\n').mid(1);
    for (const QString& line : following) {
        if (kept.size() == mostLines || line.isEmpty() || line.contains(nextMessage)) {
            break;
        }
        kept << line.left(widestLine);
        if (line.trimmed().startsWith('^') || line.trimmed().startsWith('~')) {
            break;
        }
    }
    if (const qsizetype leftOut = plain.count('\n') + 1 - kept.size(); leftOut > 0) {
        kept << QObject::tr("[other lines left out: %1]").arg(leftOut);
    }
    return kept.join('\n');
}

} // namespace hashlamp
