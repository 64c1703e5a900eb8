/* Remainders, which are always exact. */

REAL NAME(fmod)(REAL x, REAL y) {
    BITS bits = bits_of(x), dividend = bits & ~SIGN_BIT, divisor = magnitude_of(y);
    if (dividend >= INFINITY_BITS || divisor - 1 >= INFINITY_BITS)
        return isunordered(x, y) ? x + y : (REAL)__mcc_domain_error(0);
    if (dividend < divisor)
        return x;

    /* Long division of the significands, taking as many bits a step as the widest quick integer has spare. */
    __typeof__(dividend + 0UL) rest = significand_of(dividend), modulus = significand_of(divisor);
    enum { SPARE = 8 * sizeof rest - LIMIT(MANT_DIG) };
    int exponent = exponent_of(divisor), gap = exponent_of(dividend) - exponent;
    for (; gap > SPARE; gap -= SPARE)
        rest = (rest << SPARE) % modulus;
    rest = (rest << gap) % modulus;

    if (rest) {
        int shift = shortfall(rest);
        rest <<= shift;
        exponent -= shift;
        rest = exponent > -BIAS ? assemble(rest, exponent) : rest >> (1 - BIAS - exponent);
    }
    return real_of((bits & SIGN_BIT) | rest);
}

/* The quotient is right modulo `modulus`, a power of two. */
INLINE REAL nearest_remainder(REAL x, REAL y, int *quotient, int modulus) {
    *quotient = 0;
    if (!isfinite(x) || !is_finite_nonzero(magnitude_of(y)))
        return NAME(fmod)(x, y);

    /* Keep the quotient's last bits, and find them by subtraction. */
    REAL divisor = MAGNITUDE(y), rest = MAGNITUDE(x);
    if (divisor <= LIMIT(MAX) / modulus)
        rest = NAME(fmod)(rest, modulus * divisor);
    int count = 0;
    for (int multiple = modulus / 2; multiple; multiple /= 2) {
        if (divisor <= LIMIT(MAX) / multiple && rest >= multiple * divisor) {
            rest -= multiple * divisor;
            count += multiple;
        }
    }
    /* Halving is exact for a large divisor, and doubling for a small one. */
    REAL part = divisor > 1 ? rest : 2 * rest, half = divisor > 1 ? divisor / 2 : divisor;
    if (part > half || (part == half && count & 1)) {
        rest -= divisor;
        count++;
    }
    *quotient = !signbit(x) == !signbit(y) ? count : -count;
    return rest == 0 ? SIGNED_AS(0, x) : signbit(x) ? -rest : rest;
}

REAL NAME(remquo)(REAL x, REAL y, int *quotient) {
    return nearest_remainder(x, y, quotient, 8);
}

REAL NAME(remainder)(REAL x, REAL y) {
    int quotient;
    return nearest_remainder(x, y, &quotient, 2);
}

REAL NAME(drem)(REAL x, REAL y) {
    return NAME(remainder)(x, y);
}
