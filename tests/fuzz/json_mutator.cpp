// Qt's JSON parser is not instrumented, and most changes of bytes end in it. Three mutations in four change a
// value inside one line's JSON instead, so that they reach Hashlamp's own code.

#include "tests/fuzz/fuzzing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

namespace hashlamp::fuzz {
namespace {

QByteArray mutatedBytes(QByteArray bytes)
{
    const qsizetype size = bytes.size();
    bytes.append(64, '0');
    return bytes.first(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

QJsonValue mutatedText(const QString& text, std::minstd_rand& random)
{
    const QByteArray bytes = QByteArray::fromHex(text.toLatin1());
    if (bytes.size() * 2 == text.size() && random() % 4 != 0) {
        return QString(mutatedBytes(bytes).toHex());
    }
    return QString::fromUtf8(mutatedBytes(text.toUtf8()));
}

QJsonValue awkwardValue(std::minstd_rand& random)
{
    const QJsonArray values{QJsonValue::Null, true,   false,  "",     "nan",   "1e999", QJsonArray(),
                            QJsonObject(),    0,      -1,     0.5,    16,      17,      0x1p31,
                            0x1p32 - 1,       0x1p32, 0x1p63, 5e-324, 1.7e308, -1.7e308};
    return values[static_cast<qsizetype>(random() % values.size())];
}

QJsonValue mutatedValue(const QJsonValue& value, std::minstd_rand& random)
{
    if (QJsonArray array = value.toArray(); !array.isEmpty() && random() % 16 != 0) {
        const auto index = static_cast<qsizetype>(random() % array.size());
        switch (random() % 8) {
        case 0:
            array.removeAt(index);
            break;
        case 1:
            array.append(array.at(index));
            break;
        default:
            array[index] = mutatedValue(array.at(index), random);
        }
        return array;
    }
    if (QJsonObject object = value.toObject(); !object.isEmpty() && random() % 32 != 0) {
        const QString key = object.keys().at(static_cast<qsizetype>(random() % object.size()));
        object.insert(key,
                      random() % 8 == 0 ? QJsonValue::Undefined : mutatedValue(object.value(key), random));
        return object;
    }
    if (value.isString() && random() % 8 != 0) {
        return mutatedText(value.toString(), random);
    }
    if (value.isDouble() && random() % 2 != 0) {
        return value.toInteger() ^ (qint64{1} << (random() % 63));
    }
    return awkwardValue(random);
}

} // namespace
} // namespace hashlamp::fuzz

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed)
{
    using namespace hashlamp::fuzz;
    std::minstd_rand random(seed);
    QByteArrayList lines = inputBytes(data, size).trimmed().split('\n');
    QByteArray& line = lines[static_cast<qsizetype>(random() % lines.size())];
    const QJsonDocument document = QJsonDocument::fromJson(line);
    if (document.isObject() && random() % 4 != 0) {
        line =
            QJsonDocument(mutatedValue(document.object(), random).toObject()).toJson(QJsonDocument::Compact);
        if (const QByteArray result = lines.join('\n'); static_cast<std::size_t>(result.size()) <= capacity) {
            std::copy(result.begin(), result.end(), data);
            return result.size();
        }
    }
    return LLVMFuzzerMutate(data, size, capacity);
}
