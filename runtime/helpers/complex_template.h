/* Complex multiplication and division for one type, with the infinities of C17 G.5.1.
   The includer defines REAL, NAME(operation), SUFFIXED(name), LIMIT(name) and MULTIPLY_ADD(a, b, c). */

#define MAGNITUDE SUFFIXED(__builtin_fabs)
#define WITH_SIGN SUFFIXED(__builtin_copysign)
#define INFINITE ((REAL)__builtin_inff())

/* One part of the direction in which a value points: for an infinite value only infinite parts count. */
static REAL SUFFIXED(direction)(REAL part, bool value_is_infinite) {
    if (value_is_infinite || __builtin_isnan(part))
        return WITH_SIGN(__builtin_isinf(part) ? 1 : 0, part);
    return part;
}

_Complex REAL NAME(mul)(REAL a, REAL b, REAL c, REAL d) {
    REAL real = a * c - b * d, imaginary = a * d + b * c;
    if (!__builtin_isnan(real) || !__builtin_isnan(imaginary))
        return __builtin_complex(real, imaginary);

    bool left = IS_INFINITE(a, b), right = IS_INFINITE(c, d);
    if (left || right || IS_INFINITE(a * c, b * d) || IS_INFINITE(a * d, b * c)) {
        a = SUFFIXED(direction)(a, left);
        b = SUFFIXED(direction)(b, left);
        c = SUFFIXED(direction)(c, right);
        d = SUFFIXED(direction)(d, right);
        real = (a * c - b * d) * INFINITE;
        imaginary = (a * d + b * c) * INFINITE;
    }
    return __builtin_complex(real, imaginary);
}

/* A power of two that moves a value away from the ends of the range. */
static REAL SUFFIXED(safe_scale)(REAL real, REAL imaginary) {
    REAL size = MAGNITUDE(real) / 2 + MAGNITUDE(imaginary) / 2;
    if (__builtin_isgreater(size, LIMIT(MAX) / 4))
        return 0.25;
    return __builtin_isless(size, LIMIT(MIN) / LIMIT(EPSILON)) ? 1 / (LIMIT(EPSILON) * LIMIT(EPSILON)) : 1;
}

/* Smith's method, for |c| >= |d|: dividing through by c forms no square that could overflow. */
static REAL SUFFIXED(quotient_part)(REAL a, REAL b, REAL c, REAL d) {
    REAL ratio = d / c;
    bool ratio_underflows =
        d != 0 && __builtin_isless(MAGNITUDE(ratio), LIMIT(MIN)) && __builtin_isgreaterequal(MAGNITUDE(c), 1);
    return (ratio_underflows ? MULTIPLY_ADD(b / c, d, a) : MULTIPLY_ADD(b, ratio, a)) / MULTIPLY_ADD(d, ratio, c);
}

_Complex REAL NAME(div)(REAL a, REAL b, REAL c, REAL d) {
    REAL upper = SUFFIXED(safe_scale)(a, b), lower = SUFFIXED(safe_scale)(c, d);
    REAL p = a * upper, q = b * upper, r = c * lower, s = d * lower;
    bool turned = __builtin_isless(MAGNITUDE(c), MAGNITUDE(d));
    REAL real = turned ? SUFFIXED(quotient_part)(q, p, s, r) : SUFFIXED(quotient_part)(p, q, r, s);
    REAL imaginary = turned ? SUFFIXED(quotient_part)(-p, q, s, r) : SUFFIXED(quotient_part)(q, -p, r, s);
    if (!__builtin_isnan(real) || !__builtin_isnan(imaginary))
        return __builtin_complex(real * (lower / upper), imaginary * (lower / upper));

    if (c == 0 && d == 0)
        return __builtin_complex(a * WITH_SIGN(INFINITE, c), b * WITH_SIGN(INFINITE, c));
    bool left = IS_INFINITE(a, b) && IS_FINITE(c, d), right = IS_FINITE(a, b) && IS_INFINITE(c, d);
    if (left || right) {
        p = SUFFIXED(direction)(p, left);
        q = SUFFIXED(direction)(q, left);
        r = SUFFIXED(direction)(r, right);
        s = SUFFIXED(direction)(s, right);
        real = (p * r + q * s) * (left ? INFINITE : 0);
        imaginary = (q * r - p * s) * (left ? INFINITE : 0);
    }
    return __builtin_complex(real, imaginary);
}

#undef REAL
#undef NAME
#undef SUFFIXED
#undef LIMIT
#undef MULTIPLY_ADD
