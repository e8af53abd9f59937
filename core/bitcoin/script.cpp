#include "core/bitcoin/script.h"

#include <QObject>

namespace hashlamp {
namespace {

constexpr int opOne = 0x51;
constexpr int opSixteen = 0x60;
constexpr int opReturn = 0x6a;
constexpr int opCheckSig = 0xac;
constexpr qsizetype hash160Size = 20;

int opcodeAt(const QByteArray& script, qsizetype index)
{
    return static_cast<std::uint8_t>(script[index]);
}

std::optional<int> smallNumber(int opcode)
{
    if (opcode >= opOne && opcode <= opSixteen) {
        return opcode - opOne + 1;
    }
    return opcode == 0 ? std::optional(0) : std::nullopt;
}

ScriptKind witnessKind(int version, qsizetype programSize)
{
    if (version != 0) {
        return version == 1 && programSize == 32 ? ScriptKind::Taproot : ScriptKind::FutureWitness;
    }
    if (programSize == hash160Size) {
        return ScriptKind::WitnessKeyHash;
    }
    return programSize == 32 ? ScriptKind::WitnessScriptHash : ScriptKind::Other;
}

} // namespace

ScriptKind scriptKind(const QByteArray& script)
{
    const qsizetype size = script.size();
    if (size >= 38 && script.startsWith("\x6a\x24\xaa\x21\xa9\xed")) {
        return ScriptKind::WitnessCommitment;
    }
    if (size > 0 && opcodeAt(script, 0) == opReturn) {
        return ScriptKind::Data;
    }
    if (size == 25 && script == publicKeyHashScript(script.sliced(3, hash160Size))) {
        return ScriptKind::PublicKeyHash;
    }
    if (size == 23 && script == scriptHashScript(script.sliced(2, hash160Size))) {
        return ScriptKind::ScriptHash;
    }
    if (size >= 4 && size <= 42 && smallNumber(opcodeAt(script, 0)) && opcodeAt(script, 1) == size - 2) {
        return witnessKind(witnessVersion(script), size - 2);
    }
    if ((size == 35 || size == 67) && opcodeAt(script, 0) == size - 2 &&
        opcodeAt(script, size - 1) == opCheckSig) {
        return ScriptKind::PublicKey;
    }
    return ScriptKind::Other;
}

QString describe(ScriptKind kind)
{
    switch (kind) {
    case ScriptKind::PublicKey:
        return QObject::tr("bare public key (P2PK)");
    case ScriptKind::PublicKeyHash:
        return QObject::tr("legacy (P2PKH)");
    case ScriptKind::ScriptHash:
        return QObject::tr("script hash (P2SH)");
    case ScriptKind::WitnessKeyHash:
        return QObject::tr("native segwit (P2WPKH)");
    case ScriptKind::WitnessScriptHash:
        return QObject::tr("native segwit script (P2WSH)");
    case ScriptKind::Taproot:
        return QObject::tr("taproot (P2TR)");
    case ScriptKind::FutureWitness:
        return QObject::tr("future segwit version");
    case ScriptKind::WitnessCommitment:
        return QObject::tr("witness commitment");
    case ScriptKind::Data:
        return QObject::tr("data (OP_RETURN)");
    case ScriptKind::Other:
        break;
    }
    return QObject::tr("non-standard script");
}

QByteArray publicKeyHashScript(const QByteArray& hash160)
{
    return "\x76\xa9\x14" + hash160 + "\x88\xac"; // DUP HASH160 <hash> EQUALVERIFY CHECKSIG
}

QByteArray scriptHashScript(const QByteArray& hash160)
{
    return "\xa9\x14" + hash160 + "\x87"; // HASH160 <hash> EQUAL
}

QByteArray witnessScript(int version, const QByteArray& program)
{
    return pushNumber(version) + static_cast<char>(program.size()) + program;
}

QByteArray scriptPayload(const QByteArray& script)
{
    switch (scriptKind(script)) {
    case ScriptKind::PublicKeyHash:
        return script.sliced(3, hash160Size);
    case ScriptKind::ScriptHash:
        return script.sliced(2, hash160Size);
    case ScriptKind::WitnessKeyHash:
    case ScriptKind::WitnessScriptHash:
    case ScriptKind::Taproot:
    case ScriptKind::FutureWitness:
        return script.sliced(2);
    default:
        return {};
    }
}

int witnessVersion(const QByteArray& script)
{
    return smallNumber(opcodeAt(script, 0)).value_or(0);
}

QByteArray pushNumber(std::uint32_t number)
{
    if (number <= 16) {
        return {1, static_cast<char>(number == 0 ? 0 : opOne + number - 1)};
    }
    QByteArray bytes;
    for (; number != 0; number >>= 8) {
        bytes += static_cast<char>(number & 0xff);
    }
    if ((bytes.back() & 0x80) != 0) {
        bytes += '\0'; // The top bit would be read as a minus sign.
    }
    return static_cast<char>(bytes.size()) + bytes;
}

std::optional<std::uint32_t> leadingNumber(const QByteArray& script)
{
    if (script.isEmpty()) {
        return std::nullopt;
    }
    const int opcode = opcodeAt(script, 0);
    if (const auto small = smallNumber(opcode)) {
        return *small;
    }
    if (opcode > 4 || opcode >= script.size() || (opcodeAt(script, opcode) & 0x80) != 0) {
        return std::nullopt;
    }
    std::uint32_t number = 0;
    for (int index = opcode; index > 0; --index) {
        number = (number << 8) | static_cast<std::uint32_t>(opcodeAt(script, index));
    }
    return number;
}

} // namespace hashlamp
