/* What the math functions share: bit access, polynomials, arithmetic on pairs of doubles, and errors.
   The code relies on each operation rounding as written, so it must be compiled with -ffp-contract=off. */
#pragma once

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>

#include "../helpers/fpu.h"
#include "tables.h"

#define FMA __builtin_fma
#define ABS __builtin_fabs
#define SQRT __builtin_sqrt
#define WITH_SIGN __builtin_copysign
/* Unlike rint, this does not depend on the rounding mode. */
#define NEAREST __builtin_round

union double_bits {
    double value;
    unsigned long bits;
};

INLINE unsigned long to_bits(double value) {
    return (union double_bits){.value = value}.bits;
}

INLINE double from_bits(unsigned long bits) {
    return (union double_bits){.bits = bits}.value;
}

#define FRACTION_MASK ((1UL << 52) - 1)

/* The exponent field of 2^power. */
#define FIELD(power) (1023 + (power))

INLINE unsigned exponent_field(double value) {
    return to_bits(value) >> 52 & 0x7ff;
}

INLINE double power_of_two(long exponent) {
    return from_bits((unsigned long)FIELD(exponent) << 52);
}

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

/* Horner's rule, unrolled for an array of 2 to 8 coefficients. */
#define POLYNOMIAL(c, x) \
    HORNER(              \
        c, x, 0,         \
        HORNER(c, x, 1, HORNER(c, x, 2, HORNER(c, x, 3, HORNER(c, x, 4, HORNER(c, x, 5, HORNER(c, x, 6, (c)[7])))))))
#define HORNER(c, x, index, rest) __builtin_choose_expr(COUNT(c) > index + 1, FMA(rest, x, (c)[index]), (c)[index])

/* The unevaluated sum high + low. It is normal if low is at most about an ulp of high. */
typedef struct {
    double high, low;
} pair;

#define PAIR(high, low) ((pair){high, low})

/* a + b exactly, given that a is a multiple of b's ulp (as when |a| >= |b|). */
INLINE pair ordered_sum(double a, double b) {
    double sum = a + b;
    return PAIR(sum, a - sum + b);
}

INLINE pair exact_sum(double a, double b) {
    double sum = a + b, b_part = sum - a;
    return PAIR(sum, (a - (sum - b_part)) + (b - b_part));
}

INLINE pair exact_product(double a, double b) {
    double product = a * b;
    return PAIR(product, FMA(a, b, -product));
}

INLINE pair negated(pair a) {
    return PAIR(-a.high, -a.low);
}

/* On normal pairs these are good to about 2^-103 of their operands, and give normal pairs. */
pair __mcc_pair_add(pair a, pair b);
pair __mcc_pair_multiply(pair a, pair b);
pair __mcc_pair_divide(pair a, pair b);
pair __mcc_pair_sqrt(pair a);

/* A polynomial of `count` coefficients, followed in the array by the low parts of the first `precise`. */
pair __mcc_pair_polynomial(const double *coefficients, int count, int precise, pair x);

/* exp(x) / 2^*exponent as a normal pair near 1 to 2, good to 2^-60; for |x| below 2000. */
pair __mcc_pair_exp(pair x, int *exponent);

/* exp(x) - 1 as a normal pair, good to 2^-56; for |x| below 700. */
pair __mcc_pair_expm1(double x);

/* The logarithm of a positive finite normal pair, as a normal pair good to 2^-67. */
pair __mcc_pair_log(pair x);

/* sin(pi x) as a normal pair, good to 2^-61; for |x| below 2^52. */
pair __mcc_pair_sinpi(double x);

/* Each of these sets errno and raises the exception that goes with its result. */

/* NaN. A NaN operand only passes through. */
double __mcc_domain_error(double x);
/* An infinity with the given sign. */
double __mcc_pole_error(double sign);
/* value * 2^exponent, which may overflow or underflow; for a value within 2^±100. */
double __mcc_scale(double value, int exponent);
/* The result as a float, which may overflow or underflow. */
float __mcc_narrow(double result);

#define OVERFLOW(sign) __mcc_scale(WITH_SIGN(1, sign), 1500)
#define UNDERFLOW(sign) __mcc_scale(WITH_SIGN(1, sign), -1500)
