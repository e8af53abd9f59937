// Hits without atomics. A slot has two flags for each bit of a hit's number, "was 0" and "was 1", and a hit
// raises one of each pair. Every write stores the same value, so their order cannot matter. If two hits share
// a slot, some pair has both flags up: the host sees that, and searches the range again in smaller pieces.

INLINE void reportHit(__global uint* hits, uint number)
{
    __global uint* flags = hits + number % HIT_SLOTS * 64;
#pragma unroll 1
    for (uint bit = 1; bit != 0; bit += bit, flags += 2) {
        flags[(number & bit) != 0] = 1;
    }
}
