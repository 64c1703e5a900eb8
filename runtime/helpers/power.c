/* __builtin_powi: integer powers by repeated squaring. */

#define INTEGER_POWER(name, Real)                                                              \
    Real name(Real base, int exponent) {                                                       \
        Real product = 1;                                                                      \
        for (unsigned bits = exponent < 0 ? -(unsigned)exponent : (unsigned)exponent; bits;) { \
            if (bits & 1)                                                                      \
                product *= base;                                                               \
            if (bits >>= 1)                                                                    \
                base *= base;                                                                  \
        }                                                                                      \
        return exponent < 0 ? 1 / product : product;                                           \
    }

INTEGER_POWER(__powisf2, float)
INTEGER_POWER(__powidf2, double)
INTEGER_POWER(__powitf2, long double)
