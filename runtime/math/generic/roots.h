/* hypot and cbrt: an estimate, then one Newton step whose residual is computed without rounding. */

/* For big >= small, with squares that neither overflow nor lose their low halves. */
INLINE REAL moderate_hypot(REAL big, REAL small) {
    REAL big_square = big * big, root = BUILTIN(sqrt)(BUILTIN(fma)(small, small, big_square));
    REAL root_square = root * root;
    REAL residual = BUILTIN(fma)(small, small, big_square - root_square) +
                    (BUILTIN(fma)(big, big, -big_square) - BUILTIN(fma)(root, root, -root_square));
    return root + residual / (root + root);
}

REAL NAME(hypot)(REAL x, REAL y) {
    if (sizeof(REAL) < sizeof(double)) {
        /* double has precision and range to spare. */
        double sum = FMA(x, x, (double)y * y);
        if (exponent_field(sum) < FIELD(255))
            return SQRT(sum);
    }
    BITS a = magnitude_of(x), b = magnitude_of(y), larger = a > b ? a : b, smaller = a > b ? b : a;
    REAL big = real_of(larger), small = real_of(smaller);
    if ((unsigned)(larger >> FRACTION_WIDTH) - (BIAS - BIAS / 4) < BIAS / 2)
        return moderate_hypot(big, small);
    if (larger >= INFINITY_BITS)
        return smaller == INFINITY_BITS ? small : big + small;
    if (smaller == 0)
        return big;
    int exponent = exponent_of(larger), gap = exponent - exponent_of(smaller);
    if (gap > LIMIT(MANT_DIG))
        return big + small;
    REAL scaled_small = real_of(assemble(significand_of(smaller), -gap));
    return NAME(scalbn)(moderate_hypot(real_of(assemble(significand_of(larger), 0)), scaled_small), exponent);
}

REAL NAME(cbrt)(REAL x) {
    BITS magnitude = magnitude_of(x);
    if (!is_finite_nonzero(magnitude))
        return x + x;
    /* |x| = fraction * 2^spare * 8^thirds. The offset makes the division round down. */
    int exponent = exponent_of(magnitude) + 1, thirds = (exponent + 30000) / 3 - 10000, spare = exponent - 3 * thirds;
    REAL fraction = real_of(assemble(significand_of(magnitude), -1)), cube = fraction * (1 << spare);

    const struct cube_root_table *table = &__mcc_cube_root_table;
    double rough = fraction;
    REAL root = POLYNOMIAL(table->estimate, rough) * table->of_powers[spare];
    for (int good_bits = 18; 2 * good_bits < LIMIT(MANT_DIG) + 8; good_bits *= 2)
        root -= (root - cube / (root * root)) / 3;

    REAL square = root * root;
    REAL residual = BUILTIN(fma)(BUILTIN(fma)(root, root, -square), root, BUILTIN(fma)(square, root, -cube));
    return SIGNED_AS((root - residual / (3 * square)) * two_to(thirds), x);
}
