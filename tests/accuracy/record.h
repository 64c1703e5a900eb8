/* What sample.c, built by mcc, sends to judge.c, built by GCC against glibc. */
#define _GNU_SOURCE
#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each function, with the interval in which it is most used. */
#define FUNCTIONS(UNARY, BINARY)                                                                              \
    UNARY(exp, -750, 715) UNARY(exp2, -1080, 1030) UNARY(exp10, -330, 310) UNARY(expm1, -2, 2)                \
    UNARY(log, 0, 4) UNARY(log2, 0, 4) UNARY(log10, 0, 4) UNARY(log1p, -1, 2) BINARY(pow, 0, 150)             \
    UNARY(sin, -10, 10) UNARY(cos, -10, 10) UNARY(tan, -10, 10) UNARY(asin, -1, 1) UNARY(acos, -1, 1)         \
    UNARY(atan, -4, 4) BINARY(atan2, -4, 4) UNARY(sinh, -2, 2) UNARY(cosh, -4, 4) UNARY(tanh, -2, 2)          \
    UNARY(asinh, -4, 4) UNARY(acosh, 1, 4) UNARY(atanh, -1, 1) UNARY(cbrt, -9, 9) BINARY(hypot, -4, 4)        \
    UNARY(erf, -6, 6) UNARY(erfc, -3, 28) UNARY(lgamma, -25, 25) UNARY(tgamma, -190, 175)

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

/* Annex F leaves open when underflow and inexact are raised. */
#define EXCEPTIONS (FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW)

struct record {
    double x, y, result;
    short function, is_float, error, exceptions;
};

#define UNARY_CALL(name, low, high) \
    if (record->function == index++) record->result = record->is_float ? name##f(x) : name(x);
#define BINARY_CALL(name, low, high) \
    if (record->function == index++) record->result = record->is_float ? name##f(x, y) : name(x, y);

/* Completes a record from the C library that this program is linked with. */
static void evaluate(struct record *record)
{
    double x = record->x, y = record->y;
    int index = 0;
    errno = 0;
    feclearexcept(FE_ALL_EXCEPT);
    FUNCTIONS(UNARY_CALL, BINARY_CALL)
    record->exceptions = fetestexcept(EXCEPTIONS);
    record->error = errno;
}
