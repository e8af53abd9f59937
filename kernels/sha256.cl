// SHA-256's round and message schedule, as FIPS 180-4 gives them.

__constant uint K[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

__constant uint initialHash[8] = {
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

typedef struct {
    word a, b, c, d, e, f, g, h;
} State;

INLINE void loadState(State* s, __constant uint* words)
{
    s->a = (word)(words[0]);
    s->b = (word)(words[1]);
    s->c = (word)(words[2]);
    s->d = (word)(words[3]);
    s->e = (word)(words[4]);
    s->f = (word)(words[5]);
    s->g = (word)(words[6]);
    s->h = (word)(words[7]);
}

INLINE word bigSigma0(word x)
{
    return rotateRight(x, 2) ^ rotateRight(x, 13) ^ rotateRight(x, 22);
}

INLINE word bigSigma1(word x)
{
    return rotateRight(x, 6) ^ rotateRight(x, 11) ^ rotateRight(x, 25);
}

INLINE word smallSigma0(word x)
{
    return rotateRight(x, 7) ^ rotateRight(x, 18) ^ (x >> (word)(3));
}

INLINE word smallSigma1(word x)
{
    return rotateRight(x, 17) ^ rotateRight(x, 19) ^ (x >> (word)(10));
}

// Word t of the message schedule, from the sixteen before it.
INLINE word scheduleWord(const word* w, int t)
{
    return w[t - 16] + smallSigma0(w[t - 15]) + w[t - 7] + smallSigma1(w[t - 2]);
}

// Round t. `input` is K[t] + w[t].
INLINE void applyRound(State* s, int t, word input)
{
    // Majority is symmetric. Taking turns lets two rounds share the exclusive or of one pair.
    const word most = t % 2 == 0 ? majority(s->a, s->b, s->c) : majority(s->c, s->b, s->a);
    const word t1 = s->h + input + choose(s->e, s->f, s->g) + bigSigma1(s->e);
    const word t2 = most + bigSigma0(s->a);
    s->h = s->g;
    s->g = s->f;
    s->f = s->e;
    s->e = s->d + t1;
    s->d = s->c;
    s->c = s->b;
    s->b = s->a;
    s->a = t1 + t2;
}
