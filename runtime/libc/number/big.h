/* Exact arithmetic for converting floating-point numbers to and from decimal.
 *
 * Both directions scale an integer by powers of five and two, drop the fraction while noting
 * whether it was zero, and round once. Neither uses floating-point instructions. */
#pragma once

#include "../internal.h"

/* Enough for the longest decimal that decides a binary128 rounding: see `longest_decimal`. */
enum { BIG_LIMBS = 1232, LIMB_BITS = 32 };

/* Least significant limb first; the last limb is not zero. */
struct big {
    size_t length;
    uint32_t limbs[BIG_LIMBS];
};

/* An IEEE 754 binary format. */
struct float_format {
    int fraction_bits, exponent_bits;
    int longest_decimal; /* no midpoint between two values has more significant digits */
};
extern const struct float_format __binary32, __binary64, __binary128;
#define EXPONENT_BIAS(format) ((1 << ((format)->exponent_bits - 1)) - 1)

void __big_multiply_add(struct big *big, uint32_t factor, uint32_t addend);
uint32_t __big_divide(struct big *big, uint64_t divisor);
bool __big_scale(struct big *big, long fives, long twos);

INLINE long big_bit_length(const struct big *big) {
    return big->length ? (long)big->length * LIMB_BITS - __builtin_clz(big->limbs[big->length - 1]) : 0;
}

/* Whether the current rounding mode raises a truncated magnitude. `half` says that the part dropped
 * is at least a half, and `rest` that it is neither that exactly nor zero. */
bool __rounds_up(bool negative, bool odd, bool half, bool rest);
