#include "opencl/devices/property_value.h"

#include "opencl/devices/value_names.h"

#include <QJsonArray>
#include <QLocale>
#include <QObject>
#include <QUuid>
#include <QtEndian>

#include <algorithm>

namespace hashlamp {
namespace {

/// Drivers disagree on the width of some numbers, so it is taken from the answer.
quint64 numberIn(const QByteArray& bytes)
{
    return qFromLittleEndian<quint64>(bytes.leftJustified(sizeof(quint64), '\0').constData());
}

QList<QByteArray> recordsIn(const QByteArray& bytes, qsizetype size)
{
    QList<QByteArray> records;
    for (qsizetype start = 0; start + size <= bytes.size(); start += size) {
        records << bytes.sliced(start, size);
    }
    return records;
}

QString textIn(const QByteArray& bytes)
{
    return QString::fromUtf8(bytes.left(bytes.indexOf('\0'))).trimmed();
}

QString hexText(quint64 number)
{
    return "0x" + QString::number(number, 16);
}

QString versionText(quint64 version)
{
    return QString("%1.%2.%3").arg(version >> 22).arg(version >> 12 & 0x3ff).arg(version & 0xfff);
}

/// Collects the parts of a value that is a list.
class ValueList {
public:
    void add(const QString& raw, const QString& text)
    {
        m_raw << raw;
        m_text << text;
    }

    void addName(const NameSet& names, quint64 value)
    {
        const auto entry = std::ranges::find(names.entries, value, &NameSet::Entry::value);
        if (entry != names.entries.end()) {
            const QString name = entry->name;
            add(names.prefix + name + names.suffix,
                name.size() <= 3 ? name : name.toLower().replace('_', ' '));
        } else if (value == 0) {
            add("CL_NONE", QObject::tr("none"));
        } else {
            add(hexText(value), hexText(value));
        }
    }

    PropertyValue joined(const QString& rawSeparator) const
    {
        return {m_raw.join(rawSeparator), m_text.join(", ")};
    }

private:
    QStringList m_raw;
    QStringList m_text;
};

PropertyValue flagsValue(const NameSet& names, quint64 bits)
{
    bits &= ~names.meaninglessBits;
    ValueList list;
    for (const NameSet::Entry& entry : names.entries) {
        if ((bits & entry.value) != 0) {
            list.addName(names, entry.value);
            bits &= ~entry.value;
        }
    }
    if (bits != 0) {
        list.addName(names, bits);
    }
    return list.joined(" | ");
}

PropertyValue choicesValue(const NameSet& names, const QList<QByteArray>& records)
{
    ValueList list;
    for (const QByteArray& record : records) {
        list.addName(names, numberIn(record));
    }
    return list.joined(" | ");
}

PropertyValue numbersValue(const QList<QByteArray>& records)
{
    QJsonArray raw;
    QStringList text;
    for (const QByteArray& record : records) {
        raw.append(static_cast<qint64>(numberIn(record)));
        text << QString::number(numberIn(record));
    }
    return {raw, text.join(", ")};
}

/// An array of cl_name_version.
PropertyValue versionsValue(const QByteArray& bytes)
{
    ValueList list;
    for (const QByteArray& record : recordsIn(bytes, 4 + 64)) {
        const quint64 version = numberIn(record.first(4));
        const QString name = textIn(record.sliced(4));
        list.add(name + ':' + (version == 0 ? "0" : hexText(version)), name + ' ' + versionText(version));
    }
    return list.joined(" ");
}

/// An array of cl_queue_family_properties_intel.
PropertyValue queueFamiliesValue(const QByteArray& bytes)
{
    ValueList list;
    for (const QByteArray& record : recordsIn(bytes, 88)) {
        const PropertyValue properties = flagsValue(names::queueFeatures, numberIn(record.first(8)));
        const PropertyValue abilities = flagsValue(names::queueFamilyFeatures, numberIn(record.sliced(8, 8)));
        const QString count = QString::number(numberIn(record.sliced(16, 4)));
        const QString name = textIn(record.sliced(20, 64));
        list.add(
            QStringList{name, count, properties.raw.toString(), abilities.raw.toString()}.join(':'),
            QString("%1 x %2 (%3)").arg(count, name, (properties.text + ' ' + abilities.text).trimmed()));
    }
    return list.joined(" ");
}

PropertyValue pciValue(const QString& address)
{
    return {"PCI-E, " + address, address};
}

/// A cl_device_pci_bus_info_khr.
PropertyValue pciInfoValue(const QByteArray& bytes)
{
    const auto field = [&](int index) { return static_cast<unsigned>(numberIn(bytes.mid(index * 4, 4))); };
    return pciValue(pciAddressText(field(0), field(1), field(2), field(3)));
}

/// A cl_device_topology_amd: a type, of which 1 is PCI Express, and the address in the last three bytes.
PropertyValue amdTopologyValue(const QByteArray& bytes)
{
    const auto byte = [&](int index) { return static_cast<unsigned>(numberIn(bytes.mid(index, 1))); };
    return numberIn(bytes.left(4)) == 1 ? pciValue(pciAddressText(0, byte(21), byte(22), byte(23)))
                                        : PropertyValue{QString(), {}};
}

PropertyValue sameText(const QString& text)
{
    return {text, text.simplified()};
}

} // namespace

QString pciAddressText(unsigned domain, unsigned bus, unsigned device, unsigned function)
{
    return QString::asprintf("%04x:%02x:%02x.%u", domain, bus, device, function);
}

PropertyValue decodeProperty(const PropertySpec& spec, const QByteArray& answer)
{
    const quint64 number = numberIn(answer);
    const auto rawNumber = static_cast<qint64>(number);
    switch (spec.type) {
    case PropertyType::Text:
        return sameText(textIn(answer));
    case PropertyType::Boolean:
        return {number != 0, number != 0 ? QObject::tr("yes") : QObject::tr("no")};
    case PropertyType::Number:
        return {rawNumber, QString::number(number)};
    case PropertyType::Hex:
        return {rawNumber, hexText(number)};
    case PropertyType::Bytes:
        return {rawNumber, QLocale::c().formattedDataSize(rawNumber, 2).remove(".00")};
    case PropertyType::Megahertz:
        return {rawNumber, QObject::tr("%1 MHz").arg(number)};
    case PropertyType::Nanoseconds:
        return {rawNumber, QObject::tr("%1 ns").arg(number)};
    case PropertyType::Version:
        return {rawNumber, versionText(number)};
    case PropertyType::Versions:
        return versionsValue(answer);
    case PropertyType::Sizes:
        return numbersValue(recordsIn(answer, sizeof(std::size_t)));
    case PropertyType::Numbers:
        return numbersValue(recordsIn(answer, 4));
    case PropertyType::Flags:
        return flagsValue(*spec.names, number);
    case PropertyType::Choices:
        return choicesValue(*spec.names, recordsIn(answer, 4));
    case PropertyType::WideChoices:
        return choicesValue(*spec.names, recordsIn(answer, sizeof(void*)));
    case PropertyType::Uuid:
        return sameText(QUuid::fromRfc4122(answer.left(16)).toString(QUuid::WithoutBraces));
    case PropertyType::Luid:
        return sameText(answer.leftJustified(8, '\0', true).toHex().insert(4, '-'));
    case PropertyType::PciInfo:
        return pciInfoValue(answer);
    case PropertyType::AmdTopology:
        return amdTopologyValue(answer);
    case PropertyType::QueueFamilies:
        return queueFamiliesValue(answer);
    }
    return {};
}

} // namespace hashlamp
