#include "app/cli/option_values.h"

namespace hashlamp {

Result<qint64> integerOption(const QCommandLineParser& parser, const QString& name, qint64 minimum,
                             qint64 maximum)
{
    return integerValue(name, parser.value(name), minimum, maximum);
}

Result<qint64> integerValue(const QString& name, const QString& typed, qint64 minimum, qint64 maximum)
{
    const QString text = typed.trimmed();
    bool isNumber = false;
    const qint64 value = text.toLongLong(&isNumber, text.startsWith("0x", Qt::CaseInsensitive) ? 16 : 10);
    if (!isNumber || value < minimum || value > maximum) {
        return Error{QObject::tr("--%1 takes a whole number from %2 to %3, not '%4'.")
                         .arg(name, QString::number(minimum), QString::number(maximum), text)};
    }
    return value;
}

Result<double> numberOption(const QCommandLineParser& parser, const QString& name, double minimum,
                            double maximum)
{
    const QString text = parser.value(name).trimmed();
    bool isNumber = false;
    const double value = text.toDouble(&isNumber);
    if (isNumber && value >= minimum && value <= maximum) {
        return value;
    }
    return Error{QObject::tr("--%1 takes a number from %2 to %3, not '%4'.")
                     .arg(name, QString::number(minimum), QString::number(maximum), text)};
}

Result<bool> switchOption(const QCommandLineParser& parser, const QString& name)
{
    const QString text = parser.value(name).trimmed().toLower();
    if (text != "on" && text != "off") {
        return Error{QObject::tr("--%1 takes on or off, not '%2'.").arg(name, text)};
    }
    return text == "on";
}

} // namespace hashlamp
