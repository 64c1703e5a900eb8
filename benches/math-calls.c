/* Calls one math function 10,000 times: `math-calls NAME`. Without a name, lists them.
 * Build with -fno-builtin, link with each library in turn, and count the instructions executed. */
#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>
#include <string.h>

static volatile double result;

static double nothing(double x) {
    return x;
}

#define OPERATOR(name, operator)                                         \
    static __attribute__((noipa)) long double name(long double x, long double y) { \
        return x operator y;                                             \
    }

OPERATOR(long_double_add, +)
OPERATOR(long_double_subtract, -)
OPERATOR(long_double_multiply, *)
OPERATOR(long_double_divide, /)

#define CASE(function, low, high, ...)                              \
    if (argc < 2)                                                   \
        puts(#function);                                            \
    else if (!strcmp(argv[1], #function))                           \
        for (int index = 0; index < 10000; index++)                 \
            result = function(low + (high - low) * (index + 0.37) / 10000 __VA_OPT__(, ) __VA_ARGS__)

#define BOTH(function, ...)      \
    CASE(function, __VA_ARGS__); \
    CASE(function##f, __VA_ARGS__)

int main(int argc, char **argv) {
    CASE(nothing, 0, 1);
    BOTH(exp, -20, 20);
    BOTH(exp2, -20, 20);
    BOTH(exp10, -20, 20);
    BOTH(expm1, -2, 2);
    BOTH(log, 0, 100);
    BOTH(log2, 0, 100);
    BOTH(log10, 0, 100);
    BOTH(log1p, 0, 2);
    BOTH(pow, 0, 100, 2.37);
    BOTH(sin, -10, 10);
    BOTH(cos, -10, 10);
    BOTH(tan, -10, 10);
    BOTH(asin, -1, 1);
    BOTH(acos, -1, 1);
    BOTH(atan, -4, 4);
    BOTH(atan2, -4, 4, 2.37);
    BOTH(sinh, -4, 4);
    BOTH(cosh, -4, 4);
    BOTH(tanh, -4, 4);
    BOTH(asinh, -4, 4);
    BOTH(acosh, 1, 8);
    BOTH(atanh, -1, 1);
    BOTH(sqrt, 0, 100);
    BOTH(cbrt, 0, 100);
    BOTH(hypot, 0, 10, 2.37);
    BOTH(fmod, 0, 1000, 2.37);
    BOTH(remainder, 0, 1000, 2.37);
    BOTH(nextafter, 0, 100, 2.37);
    BOTH(logb, 0, 100);
    BOTH(ldexp, 0, 100, 5);
    BOTH(erf, -3, 3);
    BOTH(erfc, -3, 3);
    BOTH(lgamma, 0, 20);
    BOTH(tgamma, 0, 20);
    CASE(long_double_add, -100, 100, 2.37L);
    CASE(long_double_subtract, -100, 100, 2.37L);
    CASE(long_double_multiply, -100, 100, 2.37L);
    CASE(long_double_divide, -100, 100, 2.37L);
    CASE(sqrtl, 0, 100);
    CASE(cbrtl, 0, 100);
    CASE(hypotl, 0, 10, 2.37L);
    CASE(fmodl, 0, 1000, 2.37L);
    CASE(fmal, 0, 100, 2.37L, 1.1L);
    CASE(floorl, -100, 100);
    CASE(roundl, -100, 100);
    CASE(rintl, -100, 100);
    CASE(ldexpl, 0, 100, 5);
}
