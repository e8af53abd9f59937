// Operators alone. This is the last fallback, and what a CPU's compiler understands best.

INLINE word rotateRight(word x, uint bits)
{
    return (x >> (word)(bits)) | (x << (word)(32 - bits));
}

INLINE word choose(word x, word y, word z)
{
    return z ^ (x & (y ^ z));
}

INLINE word majority(word x, word y, word z)
{
    return y ^ ((x ^ y) & (y ^ z));
}
