/* exp(x) = 2^(k/128) exp(r), where k is the nearest whole number of steps of log(2)/128 and r is what remains. */
#pragma once

#include "internal.h"

/* exp(r) - 1. The first product and difference are exact. */
INLINE double exp_remainder(const struct exp_table *table, double x, double low, double steps) {
    double r = FMA(-steps, table->step[0], x) + FMA(-steps, table->step[1], low);
    return FMA(r * r, POLYNOMIAL(table->tail, r), r);
}

/* exp(x + low), for |x| below 512 and |low| below 2^-14. */
INLINE double moderate_exp(double x, double low) {
    const struct exp_table *table = &__mcc_exp_table;
    double steps = NEAREST(x * table->inverse_step);
    long k = steps;
    const double *power = table->powers[k & 127];
    double high = power[0];
    return (high + FMA(high, exp_remainder(table, x, low, steps), power[1])) * power_of_two(k >> 7);
}

/* exp(x) to 2^-36, for |x| below 512. */
INLINE double rough_exp(double x) {
    const struct exp_table *table = &__mcc_exp_table;
    double steps = NEAREST(x * table->inverse_step);
    long k = steps;
    double r = FMA(-steps, table->step[0], x);
    double power = table->powers[k & 127][0] * power_of_two(k >> 7);
    return FMA(FMA(r * r, POLYNOMIAL(table->float_tail, r), r), power, power);
}

/* sign * exp(x + low), for any finite x and a sign of 1 or -1. */
double __mcc_extreme_exp(double x, double low, double sign);
