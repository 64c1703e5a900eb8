/* Complex multiplication and division: (a + bi) with (c + di). */
#include <float.h>
#include <stdbool.h>

#define IS_INFINITE(real, imaginary) (__builtin_isinf(real) || __builtin_isinf(imaginary))
#define IS_FINITE(real, imaginary) (__builtin_isfinite(real) && __builtin_isfinite(imaginary))

#define REAL double
#define NAME(operation) __##operation##dc3
#define SUFFIXED(name) name
#define LIMIT(name) DBL_##name
#define MULTIPLY_ADD __builtin_fma
#include "complex_template.h"

#define REAL long double
#define NAME(operation) __##operation##tc3
#define SUFFIXED(name) name##l
#define LIMIT(name) LDBL_##name
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#include "complex_template.h"

/* double has the range and precision to spare for float. */

_Complex float __mulsc3(float a, float b, float c, float d) {
    return __muldc3(a, b, c, d);
}

_Complex float __divsc3(float a, float b, float c, float d) {
    return __divdc3(a, b, c, d);
}
