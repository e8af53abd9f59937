// OpenCL's own rotate and bitselect, which most GPUs do in one instruction each.

INLINE word rotateRight(word x, uint bits)
{
    // Old NVIDIA compilers refuse a vector rotated by a scalar.
    return rotate(x, (word)(32 - bits));
}

INLINE word choose(word x, word y, word z)
{
    return bitselect(z, y, x);
}

// Where x and y differ, z decides.
INLINE word majority(word x, word y, word z)
{
    return bitselect(y, z, x ^ y);
}
