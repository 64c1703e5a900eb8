/* Hyperbolic functions and their inverses: the defining formulas, evaluated in pairs. */
#include "log_kernel.h"

/* exp(|x|) / 2 with the given sign, for |x| from 32, where exp(-|x|) no longer matters. */
static double half_exp(double x, double sign) {
    if (!isfinite(x))
        return ABS(x) * sign;
    int exponent;
    pair value = __mcc_pair_exp(PAIR(__builtin_fmin(ABS(x), 1000), 0), &exponent);
    return __mcc_scale(sign * value.high, exponent - 1);
}

/* (a + a_low) / (b + offset), for a normal pair b. */
INLINE pair divide_by_sum(double a, double a_low, pair b, double offset) {
    pair divisor = exact_sum(b.high, offset);
    double quotient = a / divisor.high;
    return PAIR(quotient, FMA(-quotient, divisor.low + b.low, FMA(-quotient, divisor.high, a) + a_low) / divisor.high);
}

double sinh(double x) {
    if (exponent_field(x) < FIELD(-27))
        return x;
    if (exponent_field(x) >= FIELD(5))
        return half_exp(x, WITH_SIGN(1, x));
    /* With e = exp(|x|) - 1, 2 sinh |x| = e + e / (e + 1). */
    pair e = __mcc_pair_expm1(ABS(x)), ratio = divide_by_sum(e.high, e.low, e, 1);
    double sum = e.high + ratio.high;
    return WITH_SIGN(0.5, x) * (sum + (e.high - sum + ratio.high + (e.low + ratio.low)));
}

double cosh(double x) {
    if (exponent_field(x) >= FIELD(5))
        return half_exp(x, 1);
    int exponent;
    pair e = __mcc_pair_exp(PAIR(ABS(x), 0), &exponent);
    double scale = power_of_two(exponent - 1), up = e.high * scale, up_low = e.low * scale;
    double down = 0.25 / up, down_low = FMA(-down, up_low, FMA(-down, up, 0.25)) * (4 * down);
    double sum = up + down;
    return sum + (up - sum + down + (up_low + down_low));
}

double tanh(double x) {
    if (exponent_field(x) < FIELD(-27))
        return x;
    if (exponent_field(x) >= FIELD(5))
        return isnan(x) ? x + x : WITH_SIGN(1, x);
    pair e = __mcc_pair_expm1(2 * ABS(x)), ratio = divide_by_sum(e.high, e.low, e, 2);
    return WITH_SIGN(ratio.high + ratio.low, x);
}

/* log(x + sqrt(x^2 + offset)), for positive finite x. */
static double area(double x, double offset) {
    if (x > 0x1p32) {
        const double *log_two = __mcc_exp_table.log_two;
        return __mcc_pair_add(__mcc_pair_log(PAIR(x, 0)), PAIR(log_two[0], log_two[1])).high;
    }
    pair square = exact_product(x, x), radicand = exact_sum(square.high, offset);
    pair root = __mcc_pair_sqrt(ordered_sum(radicand.high, radicand.low + square.low)), sum = exact_sum(root.high, x);
    return __mcc_pair_log(PAIR(sum.high, sum.low + root.low)).high;
}

double asinh(double x) {
    if (exponent_field(x) < FIELD(-27))
        return x;
    return isfinite(x) ? WITH_SIGN(area(ABS(x), 1), x) : x + x;
}

double acosh(double x) {
    if (!isgreaterequal(x, 1))
        return __mcc_domain_error(x);
    return x == 1 ? 0 : isinf(x) ? x : area(x, -1);
}

float acoshf(float x) {
    return isgreater(x, 1) && isfinite(x) ? rough_log(to_bits(x + SQRT(FMA(x, x, -1)))) : acosh(x);
}

double atanh(double x) {
    if (exponent_field(x) < FIELD(-27))
        return x;
    if (exponent_field(x) >= FIELD(0))
        return ABS(x) == 1 ? __mcc_pole_error(x) : __mcc_domain_error(x);
    return 0.5 * __mcc_pair_log(__mcc_pair_divide(ordered_sum(1, x), ordered_sum(1, -x))).high;
}
