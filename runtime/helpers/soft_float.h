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

/* The same for a count of 64. */
INLINE unsigned long top_word(uint128 value) {
    return (unsigned long)(value >> 64) | ((unsigned long)value != 0);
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

/* These two handle normal values themselves, with constant shifts. Only a copy's address leaves them, so that a
   number can stay in registers. */
INLINE struct number unpack(uint128 bits, int width, int fraction_width) {
    unsigned top_field = (1 << (width - 1 - fraction_width)) - 1;
    unsigned head = bits >> fraction_width, field = head & top_field;
    if (__builtin_expect(field - 1 >= top_field - 1, 0)) {
        struct number copy;
        __mcc_unpack(&copy, bits, width, fraction_width);
        return (struct number){copy.significand, copy.exponent, copy.kind, copy.negative};
    }
    return (struct number){bits << (127 - fraction_width) | TOP_BIT, field - top_field / 2, FINITE, head > top_field};
}

INLINE uint128 pack(struct number number, int width, int fraction_width) {
    unsigned top_field = (1 << (width - 1 - fraction_width)) - 1;
    unsigned long high = number.significand >> 64, low = number.significand;
    int shift = __builtin_clzl(high | 1);
    unsigned field = number.exponent - shift + top_field / 2;
    if (__builtin_expect(number.kind != FINITE || !high || field - 1 >= top_field - 2, 0)) {
        struct number copy = {number.significand, number.exponent, number.kind, number.negative};
        return __mcc_pack(&copy, width, fraction_width);
    }
    uint128 significand = (uint128)(high << shift | low >> 1 >> (63 - shift)) << 64 | low << shift;
    unsigned head = number.negative * (top_field + 1) + field - 1;
    uint128 bits = ((uint128)head << fraction_width) + (significand >> (127 - fraction_width));
    unsigned long dropped = top_word(significand << (fraction_width + 1));
    if (dropped) {
        bits += rounds_away(rounding_mode(), number.negative, bits & 1, dropped);
        raise_exceptions(FE_INEXACT);
    }
    return bits;
}

INLINE struct number unpack_quad(long double value) {
    return unpack(quad_bits(value), BINARY128);
}

INLINE long double pack_quad(struct number number) {
    return quad_from_bits(pack(number, BINARY128));
}
