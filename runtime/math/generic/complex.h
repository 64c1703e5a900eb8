/* The algebraic complex functions, with the special cases of C17 G.6. */
#include <complex.h>

REAL NAME(creal)(REAL complex z) {
    return __real__ z;
}

REAL NAME(cimag)(REAL complex z) {
    return __imag__ z;
}

REAL NAME(cabs)(REAL complex z) {
    return NAME(hypot)(__real__ z, __imag__ z);
}

REAL complex NAME(conj)(REAL complex z) {
    return __builtin_complex(__real__ z, -__imag__ z);
}

REAL complex NAME(cproj)(REAL complex z) {
    if (isinf(__real__ z) || isinf(__imag__ z))
        return __builtin_complex((REAL)INFINITY, SIGNED_AS(0, __imag__ z));
    return z;
}

REAL complex NAME(csqrt)(REAL complex z) {
    REAL x = __real__ z, y = __imag__ z;
    if (isinf(y))
        return __builtin_complex(MAGNITUDE(y), y);
    if (x == 0 && y == 0)
        return __builtin_complex((REAL)0, y);

    /* The larger part is sqrt((|x| + |z|) / 2), in which nothing cancels. The smaller follows from their product. */
    REAL size = MAGNITUDE(x) / 2 + MAGNITUDE(y) / 2;
    REAL scale = isgreater(size, LIMIT(MAX) / 8) ? (REAL)0.5 : isless(size, LIMIT(MIN)) ? 1 / LIMIT(EPSILON) : 1;
    REAL a = MAGNITUDE(x) * scale * scale, b = y * scale * scale;
    REAL larger = BUILTIN(sqrt)((a + NAME(hypot)(a, b)) / 2) / scale, smaller = MAGNITUDE(y) / (2 * larger);
    return isless(x, 0) ? __builtin_complex(smaller, SIGNED_AS(larger, y))
                        : __builtin_complex(larger, SIGNED_AS(smaller, y));
}
