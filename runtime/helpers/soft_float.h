/* Floating point in software. A value of any IEEE 754 binary format is unpacked into one form, operated on
   exactly (or with a sticky last bit), and rounded once by __mcc_pack. */
#pragma once

#include <stdbool.h>

#include "fpu.h"

typedef unsigned __int128 uint128;

/* A format is its width and the width of its fraction field, as two arguments. */
#define BINARY16 16, 10
#define BINARY32 32, 23
#define BINARY64 64, 52
#define BINARY128 128, 112

#define TOP_BIT ((uint128)1 << 127)

enum kind { ZERO, FINITE, INFINITE, NOT_A_NUMBER };

/* FINITE: the significand has its top bit set, and that bit is worth 2^exponent.
   NOT_A_NUMBER: the significand holds the fraction field, one bit below the top. */
struct number {
    uint128 significand;
    int exponent;
    enum kind kind;
    bool negative;
};

#define QUIET_BIT (TOP_BIT >> 1)

void __mcc_unpack(struct number *number, uint128 bits, int width, int fraction_width);

/* Rounds in the current mode and raises what IEEE 754 asks. A FINITE significand need only be nonzero. */
uint128 __mcc_pack(const struct number *number, int width, int fraction_width);

/* Whether a magnitude is to be incremented, given the bits dropped from it, aligned to the top of a word. */
INLINE bool rounds_away(int mode, bool negative, bool odd, unsigned long dropped) {
    if (mode == FE_TONEAREST)
        return dropped > (1UL << 63) - odd;
    return dropped && mode == (negative ? FE_DOWNWARD : FE_UPWARD);
}

INLINE int leading_zeros(uint128 value) {
    unsigned long high = value >> 64;
    return high ? __builtin_clzl(high) : 64 + __builtin_clzl((unsigned long)value);
}

/* Shifts right by any count, and sets the last bit if anything is lost. */
INLINE uint128 shift_sticky(uint128 value, int count) {
    if (count >= 128)
        return value != 0;
    uint128 kept = value >> count;
    return kept | (kept << count != value);
}

/* The high half of a product; the low half is a * b. */
INLINE uint128 multiply_high(uint128 a, uint128 b) {
    unsigned long a_high = a >> 64, a_low = a, b_high = b >> 64, b_low = b;
    uint128 first = (uint128)a_high * b_low + ((uint128)a_low * b_low >> 64);
    uint128 second = (uint128)a_low * b_high + (unsigned long)first;
    return (uint128)a_high * b_high + (first >> 64) + (second >> 64);
}

/* One step of long division: divides *remainder * 2^64 by a divisor that has its top bit set and exceeds *remainder. */
unsigned long __mcc_divide_step(uint128 *remainder, uint128 divisor);

union quad {
    long double value;
    uint128 bits;
};

INLINE uint128 quad_bits(long double value) {
    return (union quad){.value = value}.bits;
}

INLINE long double quad_from_bits(uint128 bits) {
    return (union quad){.bits = bits}.value;
}

/* These two handle normal values themselves, with constant shifts. */
void __mcc_unpack_quad(struct number *number, long double value);
long double __mcc_pack_quad(const struct number *number);
