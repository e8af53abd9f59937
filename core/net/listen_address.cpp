#include "core/net/listen_address.h"

#include <QObject>

namespace hashlamp {

Result<QHostAddress> parseListenAddress(const QString& typed)
{
    QString text = typed.trimmed().toLower();
    if (text.isEmpty() || text == "localhost") {
        return QHostAddress(QHostAddress::LocalHost);
    }
    if (text.startsWith('[') && text.endsWith(']')) {
        text = text.mid(1).chopped(1);
    }
    // QHostAddress would read a lone number, such as a port, as an address.
    const QHostAddress address(text);
    if (address.isNull() || (text.count('.') != 3 && !text.contains(':'))) {
        return Error{
            QObject::tr("'%1' is not an IP address. Use 127.0.0.1 for this computer alone, or 0.0.0.0 for "
                        "every network.")
                .arg(typed)};
    }
    return address;
}

} // namespace hashlamp
