/* Results outside the range or the domain. As in glibc, underflow sets errno only when nothing is left. */
#include "internal.h"

double __mcc_domain_error(double x) {
    if (isnan(x))
        return x + x;
    errno = EDOM;
    raise_exceptions(FE_INVALID);
    return NAN;
}

double __mcc_pole_error(double sign) {
    errno = ERANGE;
    raise_exceptions(FE_DIVBYZERO);
    return WITH_SIGN(INFINITY, sign);
}

double __mcc_scale(double value, int exponent) {
    exponent = exponent > 1500 ? 1500 : exponent < -1500 ? -1500 : exponent;
    /* Only the second product rounds. */
    double result = value * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
    if (result == 0 || isinf(result))
        errno = ERANGE;
    return result;
}

float __mcc_narrow(double result) {
    float narrow = result;
    if (narrow != result && (narrow == 0 || isinf(narrow)))
        errno = ERANGE;
    return narrow;
}
