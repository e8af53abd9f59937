#include "tests/support/classic_kernels.h"

#include "core/bitcoin/sha256.h"

#include <QFile>
#include <QMap>

#include <gtest/gtest.h>

namespace hashlamp::test {
namespace {

constexpr auto classicKernelTemplate = R"(// A test kernel. Not this one: __kernel void search(uint base) {
#if defined(VECTORS4)
typedef uint4 lanes;
#elif defined(VECTORS2)
typedef uint2 lanes;
#else
typedef uint lanes;
#endif
#define WIDTH (WORKVEC / WORKSIZE)
#ifndef IS_HIT
#define IS_HIT(word) ((word) == 0)
#endif
#ifndef REPORTED
#define REPORTED(nonce) (nonce)
#endif
#ifndef SKIPPED
#define SKIPPED 0
#endif
#define ROR(x, n) \
    rotate(x, 32u - n)
#define LOW0(x) (ROR(x, 7) ^ ROR(x, 18) ^ x >> 3)
#define LOW1(x) (ROR(x, 17) ^ ROR(x, 19) ^ x >> 10)

__constant uint K[64] = {$K};
__constant uint IV[8] = {$IV};

void rounds(uint* s, uint* w, int firstRound, int firstWord)
{
    for (int i = firstRound; i < 64; ++i) {
        if (i >= firstWord) {
            w[i] = LOW1(w[i - 2]) + w[i - 7] + LOW0(w[i - 15]) + w[i - 16];
        }
        uint sum = s[7] + (ROR(s[4], 6) ^ ROR(s[4], 11) ^ ROR(s[4], 25)) + bitselect(s[6], s[5], s[4]) + K[i] + w[i];
        uint top = sum + (ROR(s[0], 2) ^ ROR(s[0], 13) ^ ROR(s[0], 22)) + bitselect(s[0], s[1], s[0] ^ s[2]);
        for (int j = 7; j > 0; --j) {
            s[j] = s[j - 1];
        }
        s[0] = top;
        s[4] += sum;
    }
}

__kernel __attribute__((reqd_work_group_size(WORKSIZE, 1, 1)))
void search($ARGUMENTS, /* found, nonces */ volatile __global uint* output)
{
    $PROLOGUE
    if (w31 != 640 + LOW0(w16) || w32 != w16 + LOW0(w17)) {
        return;
    }
    const uint mid[8] = {m0, m1, m2, m3, m4, m5, m6, m7};
    for (uint lane = 0; lane < WIDTH; ++lane) {
        // As in phatk and diakgcn, the lanes are taken to be aligned neighbours.
        const uint nonce = ((*(const uint*)&base + (uint)get_global_id(0) * $STRIDE) ^ lane) + SKIPPED;
        uint s[8] = {nextA + nonce, a, b, c, nextE + nonce, e, f, g};
        uint w[64] = {0, 0, 0, nonce, 0x80000000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 640,
                      w16, w17, w18 + LOW0(nonce), w19 + nonce};
        rounds(s, w, 4, 20);
        for (int i = 0; i < 8; ++i) {
            w[i] = s[i] + mid[i];
            s[i] = IV[i];
        }
        w[8] = 0x80000000;
        w[15] = 256;
        rounds(s, w, 0, 16);
        if (IS_HIT(s[7] + IV[7])) {
            output[output[15]++] = REPORTED(nonce);
        }
    }
}
)";

template <typename Words>
QByteArray wordList(const Words& words)
{
    QByteArrayList list;
    for (const std::uint32_t word : words) {
        list << QByteArray::number(word) + 'u';
    }
    return list.join(", ");
}

} // namespace

QByteArray classicKernelSource(const QString& interfaceName)
{
    struct Parts {
        QByteArray arguments;
        QByteArray stride;
        QByteArray prologue;
    };
    const QByteArray mid = "m0 m1 m2 m3 m4 m5 m6 m7";
    const QByteArray checks =
        "const uint g = g4 - 0xb956c25b;"
        "if (f5 != f + K[5] || e6 != e + K[6] || k16 != w16 + K[16] || k17 != w17 + K[17]) return;";
    const QByteArray checkE7 = "if (e7 != nextE + K[7]) return;";
    const QMap<QString, Parts> interfaces{
        {"poclbm",
         {mid + " e f a b c base w16 w17 w18 w19 w31 w32 g4 f5 e6 k16 k17 nextA nextE", "1", checks}},
        {"phatk", {mid + " e f g a b c base w16 w17 nextA nextE w18 w19 w31 w32", "WIDTH", ""}},
        {"diablo",
         {"base nextE e7 nextA w18 w19 w16 w17 k16 k17 w31 w32 g4 e f c a b f5 e6 " + mid, "1",
          checks + checkE7}},
        {"diakgcn",
         {"base nextE nextA c g4 e f a b f5 e6 e7 k16 k17 w18 w19 w16 w17 w31 w32 " + mid +
              " n0e n0a n1 n2 n3 n4 n5 n6 n7",
          "WIDTH",
          checks + checkE7 +
              "if (n0e != m0 + 0x98c7e2a2 || n0a != m0 + 0xfc08884d || n1 != m1 + 0x90bb1e3c ||"
              "    n2 != m2 + 0x50c6645b || n3 != m3 + 0x3ac42e24 || n4 != m4 + K[4] || n5 != m5 + K[5] ||"
              "    n6 != m6 + K[6] || n7 != m7 + K[7]) return;"}}};
    const Parts parts = interfaces.value(interfaceName);
    QByteArray arguments = "const uint " + parts.arguments.split(' ').join(", const uint ");
    arguments.replace("const uint base,", "\n#ifndef GOFFSET\n    const lanes base,\n#endif\n");
    return QByteArray(classicKernelTemplate)
        .replace("$K", wordList(sha256::roundConstants))
        .replace("$IV", wordList(sha256::initialState))
        .replace("$ARGUMENTS", arguments)
        .replace("$PROLOGUE", parts.prologue)
        .replace("$STRIDE", parts.stride);
}

QByteArray withMacro(const QByteArray& source, const QByteArray& definition)
{
    return "#define " + definition + '\n' + source;
}

KernelOnDisk::KernelOnDisk(const QByteArray& bytes)
{
    QFile file(path());
    EXPECT_TRUE(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
}

} // namespace hashlamp::test
