/* Exponentials. */
#include "exp_kernel.h"

pair __mcc_pair_exp(pair x, int *exponent) {
    const struct exp_table *table = &__mcc_exp_table;
    double steps = NEAREST(x.high * table->inverse_step);
    long k = steps;
    const double *power = table->powers[k & 127];
    *exponent = k >> 7;
    return ordered_sum(power[0], FMA(power[0], exp_remainder(table, x.high, x.low, steps), power[1]));
}

double __mcc_extreme_exp(double x, double low, double sign) {
    if (ABS(x) > 1000)
        return x > 0 ? OVERFLOW(sign) : UNDERFLOW(sign);
    int exponent;
    pair value = __mcc_pair_exp(PAIR(x, low), &exponent);
    return __mcc_scale(sign * value.high, exponent);
}

/* exp(x * (factor + factor_low)), for any x. */
static double extreme_power(double x, double factor, double factor_low) {
    if (!isfinite(x))
        return x == -INFINITY ? 0 : x + x;
    if (ABS(x) > 2000)
        return __mcc_extreme_exp(x, 0, 1);
    double product = x * factor;
    return __mcc_extreme_exp(product, FMA(x, factor_low, FMA(x, factor, -product)), 1);
}

double exp(double x) {
    if (exponent_field(x) >= FIELD(9))
        return extreme_power(x, 1, 0);
    return moderate_exp(x, 0);
}

static double power_of_base(double x, const double log_base[2]) {
    double factor = log_base[0], factor_low = log_base[1];
    if (exponent_field(x) >= FIELD(7))
        return extreme_power(x, factor, factor_low);
    double product = x * factor;
    return moderate_exp(product, FMA(x, factor_low, FMA(x, factor, -product)));
}

double exp2(double x) {
    return power_of_base(x, __mcc_exp_table.log_two);
}

double exp10(double x) {
    return power_of_base(x, __mcc_exp_table.log_ten);
}

pair __mcc_pair_expm1(double x) {
    const struct exp_table *table = &__mcc_exp_table;
    if (ABS(x) < 0.0625)
        return ordered_sum(x, x * x * POLYNOMIAL(table->wide_tail, x));
    int exponent;
    pair value = __mcc_pair_exp(PAIR(x, 0), &exponent);
    double scale = power_of_two(exponent);
    pair difference = exact_sum(value.high * scale, -1);
    return ordered_sum(difference.high, FMA(value.low, scale, difference.low));
}

double expm1(double x) {
    if (exponent_field(x) < FIELD(-54))
        return x;
    if (exponent_field(x) >= FIELD(6))
        return isless(x, 0) ? -1 : exp(x);
    return __mcc_pair_expm1(x).high;
}

float expf(float x) {
    return exponent_field(x) < FIELD(6) ? (float)rough_exp(x) : __mcc_narrow(exp(x));
}

float exp2f(float x) {
    return exponent_field(x) < FIELD(6) ? (float)rough_exp(x * __mcc_exp_table.log_two[0]) : __mcc_narrow(exp2(x));
}

float exp10f(float x) {
    return exponent_field(x) < FIELD(5) ? (float)rough_exp(x * __mcc_exp_table.log_ten[0]) : __mcc_narrow(exp10(x));
}
