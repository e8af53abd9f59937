// NVIDIA, from Volta on, one hash an item. Rotations and logic all run on one half-rate pipe, the ALU, which
// is the bottleneck, so this file moves other work "aside", to pipes that would stand idle. How much to move
// was measured: beyond it, reading the registers becomes the limit.

INLINE uint rotateRight(uint x, uint bits)
{
    return (x >> bits) | (x << (32 - bits));
}

// Any function of three bits is one instruction, given its truth table.
#define TRUTH_TABLE(name, table)                                                                   \
    INLINE uint name(uint x, uint y, uint z)                                                       \
    {                                                                                              \
        uint result;                                                                               \
        __asm__("lop3.b32 %0, %1, %2, %3, " #table ";" : "=r"(result) : "r"(x), "r"(y), "r"(z));   \
        return result;                                                                             \
    }
TRUTH_TABLE(choose, 0xca)
TRUTH_TABLE(majority, 0xe8)
TRUTH_TABLE(parity, 0x96)

// x * 1 + y runs on the multiplier, if the compiler cannot see the 1: a launch has one group in its unused
// dimensions. Adds of a constant take their own 1, so that the other can stay in a uniform register.
INLINE uint multiplyAdd(uint x, uint one, uint y)
{
    uint result;
    __asm__("mad.lo.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(x), "r"(one), "r"(y));
    return result;
}
#define addAside(x, y) multiplyAdd(x, (uint)get_num_groups(1), y)
#define addConstantAside(x, y) multiplyAdd(x, (uint)get_num_groups(2), y)

// nvidia-fp64.cl, where it comes first, has a third pipe for these.
#ifndef USES_FP64
#define USES_FP64 0
#define rotateAside(x, bits) rotateRight(x, bits)
#define shiftAside(x, bits) ((x) >> (bits))
#endif

// x rotated by p, q and r, with the rotation by r last: that one and the add after it are one instruction.
INLINE uint bigSigma(int t, uint x, uint p, uint q, uint r)
{
    const uint first = t % 2 == 1 ? rotateAside(x, 32 + p - r) : rotateRight(x, 32 + p - r);
    const uint second = t % 2 == 1 ? rotateAside(x, 32 + q - r) : rotateRight(x, 32 + q - r);
    return rotateRight(parity(x, first, second), r);
}

#define VENDOR_FORMS
#define BIG_SIGMA0(t, x) bigSigma(t, x, 2, 13, 22)
#define BIG_SIGMA1(t, x) bigSigma(t, x, 6, 11, 25)
#define SMALL_SIGMA0(x) parity(rotateRight(x, 7), rotateAside(x, 18), shiftAside(x, 3))
#define SMALL_SIGMA1(x) \
    parity(rotateAside(x, 17), rotateAside(x, 19), ROLLING ? (x) >> 10 : shiftAside(x, 10))
#define ADD_K(w, k) (USES_FP64 || ROLLING ? (w) + (k) : addConstantAside(w, k))
#define ROUND_SUM(t, a, b, c) \
    (USES_FP64 || !ROLLING || (t) % 2 == 0 ? addAside((a) + (b), c) : (a) + (b) + (c))
#define SCHEDULE_SUM(a, b, c, d) \
    (USES_FP64 && ROLLING ? (a) + (b) + (c) + (d) : addAside(addAside(addAside(a, b), c), d))

// The loop over one version is larger than the instruction cache. Items that keep in step share each fetch.
#define KEEP_IN_STEP !ROLLING
