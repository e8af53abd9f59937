// AMD's BIT_ALIGN_INT, for drivers that do not find it in rotate(). The rest is builtins.cl, whose bitselect
// is BFI_INT.

#pragma OPENCL EXTENSION cl_amd_media_ops : enable

#define VENDOR_ROTATE

INLINE word rotateRight(word x, uint bits)
{
    return amd_bitalign(x, x, (word)(bits));
}
