/* The error function: a polynomial near zero, and further out exp(-x^2) times a piecewise polynomial. */
#include "internal.h"

/* erf(x) / x, for |x| below 1. */
static pair erf_ratio(double x) {
    return __mcc_pair_polynomial(__mcc_erf_table.near_zero, 13, 3, exact_product(x, x));
}

/* erfc(x) / 2^*exponent, for x from 1/2 to 28. */
static pair scaled_erfc(double x, int *exponent) {
    const double *piece = __mcc_erf_table.pieces[(to_bits(x) >> 50) - (FIELD(-1) << 2)];
    pair smooth = __mcc_pair_polynomial(piece + 1, 15, 2, PAIR(x - piece[0], 0));
    return __mcc_pair_multiply(smooth, __mcc_pair_exp(exact_product(-x, x), exponent));
}

/* whole - erfc(x), for x from 1/2. */
static double less_erfc(double whole, double x) {
    if (x > 6)
        return whole;
    int exponent;
    pair value = scaled_erfc(x, &exponent);
    double scale = power_of_two(exponent);
    pair difference = ordered_sum(whole, -scale * value.high);
    return difference.high + FMA(-scale, value.low, difference.low);
}

double erf(double x) {
    if (isnan(x))
        return x + x;
    if (ABS(x) >= 1)
        return WITH_SIGN(less_erfc(1, ABS(x)), x);
    pair ratio = erf_ratio(x);
    /* Near the subnormals, the small product would lose its precision. */
    if (ABS(x) < 0x1p-900)
        return FMA(x * 0x1p200, ratio.high, x * 0x1p200 * ratio.low) * 0x1p-200;
    return FMA(x, ratio.high, x * ratio.low);
}

double erfc(double x) {
    if (isnan(x))
        return x + x;
    if (ABS(x) < 0.5)
        return __mcc_pair_add(PAIR(1, 0), __mcc_pair_multiply(erf_ratio(x), PAIR(-x, 0))).high;
    if (x < 0)
        return less_erfc(2, -x);
    if (x >= 28)
        return isinf(x) ? 0 : UNDERFLOW(1);
    int exponent;
    pair value = scaled_erfc(x, &exponent);
    return __mcc_scale(value.high, exponent);
}
