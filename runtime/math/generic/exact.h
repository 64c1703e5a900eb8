/* Functions that only take a value apart or put one together. */

REAL NAME(fabs)(REAL x) {
    return MAGNITUDE(x);
}

REAL NAME(copysign)(REAL x, REAL sign) {
    return SIGNED_AS(x, sign);
}

long NAME(lrint)(REAL x) {
    return BUILTIN(rint)(x);
}

long NAME(lround)(REAL x) {
    return BUILTIN(round)(x);
}

long long NAME(llrint)(REAL x) {
    return BUILTIN(rint)(x);
}

long long NAME(llround)(REAL x) {
    return BUILTIN(round)(x);
}

/* glibc's macros call the names with underscores under some options. */
int NAME(__fpclassify)(REAL x) {
    return fpclassify(x);
}

int NAME(__signbit)(REAL x) {
    return signbit(x);
}

int NAME(__finite)(REAL x) {
    return isfinite(x);
}

int NAME(__isinf)(REAL x) {
    return isinf(x);
}

int NAME(__isnan)(REAL x) {
    return isnan(x);
}

int NAME(finite)(REAL x) {
    return isfinite(x);
}

int(NAME(isinf))(REAL x) {
    return isinf(x);
}

int(NAME(isnan))(REAL x) {
    return isnan(x);
}

REAL NAME(roundeven)(REAL x) {
    REAL nearest = BUILTIN(round)(x);
    return isfinite(x) && MAGNITUDE(nearest - x) == (REAL)0.5 ? 2 * BUILTIN(round)(x / 2) : nearest;
}

REAL NAME(modf)(REAL x, REAL *whole) {
    REAL truncated = BUILTIN(trunc)(x);
    *whole = truncated;
    return SIGNED_AS(truncated == x ? 0 : x - truncated, x);
}

REAL NAME(frexp)(REAL x, int *exponent) {
    BITS bits = bits_of(x), magnitude = bits & ~SIGN_BIT;
    if (!is_finite_nonzero(magnitude)) {
        *exponent = 0;
        return x + x;
    }
    *exponent = exponent_of(magnitude) + 1;
    return real_of((bits & SIGN_BIT) | assemble(significand_of(magnitude), -1));
}

REAL NAME(significand)(REAL x) {
    int exponent;
    return 2 * NAME(frexp)(x, &exponent);
}

REAL NAME(scalbln)(REAL x, long count) {
    BITS bits = bits_of(x), magnitude = bits & ~SIGN_BIT;
    if (!is_finite_nonzero(magnitude))
        return x + x;
    int exponent = exponent_of(magnitude) + (count > 65536 ? 65536 : count < -65536 ? -65536 : count);
    BITS signed_significand = (bits & SIGN_BIT) | significand_of(magnitude);
    if (exponent > -BIAS && exponent <= BIAS)
        return real_of(assemble(signed_significand, exponent));

    /* One multiplication rounds the result and raises the exceptions. */
    int edge = exponent > 0 ? BIAS : 1 - BIAS, excess = exponent - edge;
    REAL result = real_of(assemble(signed_significand, edge)) * two_to(excess > 0 ? 1 : excess > -126 ? excess : -126);
    if (result == 0 || isinf(result))
        errno = ERANGE;
    return result;
}

REAL NAME(scalbn)(REAL x, int count) {
    return NAME(scalbln)(x, count);
}

REAL NAME(ldexp)(REAL x, int count) {
    return NAME(scalbln)(x, count);
}

int NAME(ilogb)(REAL x) {
    BITS magnitude = magnitude_of(x);
    if (is_finite_nonzero(magnitude))
        return exponent_of(magnitude);
    __mcc_domain_error(0);
    return magnitude == 0 ? FP_ILOGB0 : magnitude == INFINITY_BITS ? INT_MAX : FP_ILOGBNAN;
}

REAL NAME(logb)(REAL x) {
    BITS magnitude = magnitude_of(x);
    if (is_finite_nonzero(magnitude))
        return exponent_of(magnitude);
    return magnitude ? x * x : -1 / MAGNITUDE(x);
}

REAL NAME(nextup)(REAL x) {
    if (isnan(x) || x == INFINITY)
        return x + x;
    return real_of(x == 0 ? 1 : x > 0 ? bits_of(x) + 1 : bits_of(x) - 1);
}

REAL NAME(nextdown)(REAL x) {
    return -NAME(nextup)(-x);
}

static REAL step_toward(REAL x, bool upward) {
    REAL next = upward ? NAME(nextup)(x) : NAME(nextdown)(x);
    if (!isnormal(next)) {
        raise_exceptions(FE_INEXACT | (isinf(next) ? FE_OVERFLOW : FE_UNDERFLOW));
        if (x != 0)
            errno = ERANGE;
    }
    return next;
}

REAL NAME(nextafter)(REAL x, REAL y) {
    return isunordered(x, y) ? x + y : x == y ? y : step_toward(x, y > x);
}

REAL NAME(nexttoward)(REAL x, long double y) {
    long double wide = x;
    return isunordered(wide, y) ? x + (REAL)y : wide == y ? (REAL)y : step_toward(x, y > wide);
}

REAL NAME(fdim)(REAL x, REAL y) {
    if (islessequal(x, y))
        return 0;
    REAL difference = x - y;
    if (isinf(difference) && isfinite(x) && isfinite(y))
        errno = ERANGE;
    return difference;
}

REAL NAME(nan)(const char *tag) {
    int saved = errno;
    char *end;
    BITS payload = strtoul(tag, &end, 0), quiet = LEADING_BIT >> 1;
    errno = saved;
    bool is_number = *tag >= '0' && *tag <= '9' && !*end;
    return real_of(INFINITY_BITS | quiet | (is_number ? payload & (quiet - 1) : 0));
}
