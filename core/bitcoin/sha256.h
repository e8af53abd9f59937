#pragma once

#include "core/bitcoin/header.h"

#include <bit>

/// The inside of SHA-256 (FIPS 180-4), for the code that prepares a search. To hash bytes, use sha256d().
namespace hashlamp::sha256 {

using State = std::array<std::uint32_t, 8>;
using Block = std::array<std::uint32_t, 16>;

inline constexpr State initialState{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                    0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

inline constexpr std::array<std::uint32_t, 64> roundConstants{
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

constexpr std::uint32_t bigSigma0(std::uint32_t x)
{
    return std::rotr(x, 2) ^ std::rotr(x, 13) ^ std::rotr(x, 22);
}

constexpr std::uint32_t bigSigma1(std::uint32_t x)
{
    return std::rotr(x, 6) ^ std::rotr(x, 11) ^ std::rotr(x, 25);
}

constexpr std::uint32_t smallSigma0(std::uint32_t x)
{
    return std::rotr(x, 7) ^ std::rotr(x, 18) ^ (x >> 3);
}

constexpr std::uint32_t smallSigma1(std::uint32_t x)
{
    return std::rotr(x, 17) ^ std::rotr(x, 19) ^ (x >> 10);
}

constexpr std::uint32_t choose(std::uint32_t e, std::uint32_t f, std::uint32_t g)
{
    return g ^ (e & (f ^ g));
}

constexpr std::uint32_t majority(std::uint32_t a, std::uint32_t b, std::uint32_t c)
{
    return (a & b) | (c & (a | b));
}

/// The working variables a to h after round `index`, which takes the schedule word `word`.
constexpr State round(const State& state, std::size_t index, std::uint32_t word)
{
    const auto [a, b, c, d, e, f, g, h] = state;
    const std::uint32_t sum = h + bigSigma1(e) + choose(e, f, g) + roundConstants[index] + word;
    return {sum + bigSigma0(a) + majority(a, b, c), a, b, c, d + sum, e, f, g};
}

std::array<std::uint32_t, 64> expandSchedule(const Block& block);
State compress(const State& state, const Block& block);

/// The state after a header's first 64 bytes, which hold the version but not the nonce.
State midstate(const BlockHeader& header);

/// A header's last 16 bytes and their padding. Word 3 is the nonce with its bytes swapped.
Block secondBlock(const BlockHeader& header);

} // namespace hashlamp::sha256
