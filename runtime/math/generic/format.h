/* The files in this folder are written once for float, double and long double. The includer defines:
   REAL; BITS, the unsigned type of the same size; NAME(name), which adds the type's suffix; LIMIT(name), as in
   <float.h>; and BUILTIN(name), the quickest way to sqrt, fma, trunc, rint and round. */
#include <limits.h>
#include <stdlib.h>

#include "../../helpers/soft_float.h"
#include "../internal.h"

#define FRACTION_WIDTH (LIMIT(MANT_DIG) - 1)
#define BIAS (LIMIT(MAX_EXP) - 1)
#define SIGN_BIT ((BITS)1 << (8 * sizeof(BITS) - 1))
#define LEADING_BIT ((BITS)1 << FRACTION_WIDTH)
#define INFINITY_BITS (SIGN_BIT - LEADING_BIT)

union representation {
    REAL value;
    BITS bits;
};

INLINE BITS bits_of(REAL value) {
    return (union representation){.value = value}.bits;
}

INLINE REAL real_of(BITS bits) {
    return (union representation){.bits = bits}.value;
}

INLINE BITS magnitude_of(REAL value) {
    return bits_of(value) & ~SIGN_BIT;
}

INLINE bool is_finite_nonzero(BITS magnitude) {
    return magnitude - 1 < INFINITY_BITS - 1;
}

INLINE REAL two_to(int exponent) {
    return real_of((BITS)(exponent + BIAS) << FRACTION_WIDTH);
}

/* How far to shift a nonzero significand left to bring its first bit to LEADING_BIT. */
INLINE int shortfall(BITS significand) {
    return sizeof(BITS) > 8 ? leading_zeros(significand) - (127 - FRACTION_WIDTH)
                            : __builtin_clzl(significand) - (63 - FRACTION_WIDTH);
}

/* The exponent of a finite nonzero magnitude, as if subnormals were normal. */
INLINE int exponent_of(BITS magnitude) {
    return magnitude >= LEADING_BIT ? (int)(magnitude >> FRACTION_WIDTH) - BIAS : 1 - BIAS - shortfall(magnitude);
}

/* The significand that goes with it, LEADING_BIT included. */
INLINE BITS significand_of(BITS magnitude) {
    return magnitude >= LEADING_BIT ? (magnitude & (LEADING_BIT - 1)) | LEADING_BIT : magnitude << shortfall(magnitude);
}

/* significand * 2^(exponent - FRACTION_WIDTH), for an exponent that does not make it subnormal. */
INLINE BITS assemble(BITS significand, int exponent) {
    return ((BITS)(exponent + BIAS - 1) << FRACTION_WIDTH) + significand;
}

#define MAGNITUDE NAME(__builtin_fabs)
#define SIGNED_AS NAME(__builtin_copysign)
