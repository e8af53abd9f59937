// AMD's BIT_ALIGN_INT and BFI_INT, for drivers that do not find the first in rotate().

#pragma OPENCL EXTENSION cl_amd_media_ops : enable

INLINE word rotateRight(word x, uint bits)
{
    return amd_bitalign(x, x, (word)(bits));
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
