/* log(x) = k log(2) - log(c) + log(1 + r), where x = 2^k z with z within about sqrt(2) of 1, c is a tabulated
   short inverse of z, and r = z c - 1 is exact. Around 1, k = 0 and c = 1, so nothing cancels. */
#pragma once

#include "internal.h"

/* The least z. The table's 128 intervals are equally many bit patterns long, and 1 is the middle of the 75th. */
#define LEAST_REDUCED (0x3ff0000000000000UL - (149UL << 44))

/* Declares table, k, interval and r. */
#define REDUCE_LOG(bits)                                           \
    const struct log_table *table = &__mcc_log_table;              \
    long offset = (bits) - LEAST_REDUCED;                          \
    double k = offset >> 52;                                       \
    const double *interval = table->intervals[offset >> 45 & 127]; \
    double r = FMA(from_bits((bits) - (offset & ~FRACTION_MASK)), interval[0], -1)

INLINE bool is_positive_normal(unsigned long bits) {
    return (bits >> 52) - 1 < 0x7fe;
}

/* The bits of a positive subnormal as if it were normal, the exponent running on below zero. */
INLINE unsigned long subnormal_bits(double x) {
    return to_bits(x * 0x1p52) - (52UL << 52);
}

/* Good to 2^-59. The low part may reach 2^-8 of the high one. */
INLINE pair plain_log(unsigned long bits) {
    REDUCE_LOG(bits);
    double whole = FMA(k, table->log_two[0], interval[1]), high = whole + r;
    double low = whole - high + r + FMA(k, table->log_two[1], interval[2]);
    return PAIR(high, FMA(r * r, POLYNOMIAL(table->tail, r), low));
}

/* Good to 2^-67: the square term goes into the high part too. The result is normal. */
INLINE pair precise_log(unsigned long bits) {
    REDUCE_LOG(bits);
    double whole = FMA(k, table->log_two[0], interval[1]), linear = whole + r;
    double half = -0.5 * r, high = FMA(half, r, linear);
    double low = whole - linear + r + FMA(half, r, linear - high) + FMA(k, table->log_two[1], interval[2]);
    low = FMA(r * r * r, POLYNOMIAL(table->cubic_tail, r), low);
    double sum = high + low;
    return PAIR(sum, high - sum + low);
}

/* Good to 2^-40. */
INLINE double rough_log(unsigned long bits) {
    REDUCE_LOG(bits);
    return FMA(r * r, POLYNOMIAL(table->float_tail, r), FMA(k, table->whole_log_two, interval[3]) + r);
}
