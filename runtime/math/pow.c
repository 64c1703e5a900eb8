/* pow(x, y) = exp(y log(x)). The exponent magnifies the logarithm's error up to 745 times, hence a pair. */
#include "exp_kernel.h"
#include "log_kernel.h"

INLINE bool is_whole(double y) {
    return __builtin_trunc(y) == y;
}

/* For a base that is not positive and normal, or an exponent from 2^64 up: C17 F.10.4.4. */
static double unusual_pow(double x, double y) {
    if (y == 0 || x == 1)
        return 1;
    if (isnan(x) || isnan(y))
        return x + y;

    double base = ABS(x);
    bool grows = (base > 1) == (y > 0);
    if (isinf(y))
        return base == 1 ? 1 : grows ? INFINITY : 0;

    double sign = signbit(x) && is_whole(y) && !is_whole(y / 2) ? -1 : 1;
    if (base == 0)
        return grows ? __mcc_pole_error(sign) : sign * 0;
    if (isinf(base))
        return grows ? sign * base : sign * 0;
    if (x < 0 && !is_whole(y))
        return __mcc_domain_error(x);
    if (ABS(y) >= 0x1p64)
        return base == 1 ? 1 : grows ? OVERFLOW(1) : UNDERFLOW(1);
    if (base >= DBL_MIN)
        return sign * pow(base, y);

    pair exponent = __mcc_pair_multiply(__mcc_pair_log(PAIR(base, 0)), PAIR(y, 0));
    return __mcc_extreme_exp(exponent.high, exponent.low, sign);
}

double pow(double x, double y) {
    unsigned long bits = to_bits(x);
    if (!is_positive_normal(bits) || exponent_field(y) >= FIELD(64))
        return unusual_pow(x, y);
    pair logarithm = precise_log(bits);
    double high = y * logarithm.high, low = FMA(y, logarithm.low, FMA(y, logarithm.high, -high));
    if (ABS(high) >= 512)
        return __mcc_extreme_exp(high, low, 1);
    return moderate_exp(high, low);
}

float powf(float x, float y) {
    unsigned long bits = to_bits(x);
    if (is_positive_normal(bits) && isfinite(y)) {
        double exponent = y * rough_log(bits);
        if (ABS(exponent) < 64)
            return rough_exp(exponent);
    }
    return __mcc_narrow(pow(x, y));
}
