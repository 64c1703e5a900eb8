/* Mathematics (C17 7.12). The transcendental functions on long double link only with --sysroot. */
#ifndef _MATH_H
#define _MATH_H 1

#include <features.h>

#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#ifndef INFINITY
#define INFINITY (__builtin_inff ())
#endif
#ifndef NAN
#define NAN (__builtin_nanf (""))
#endif

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647)
#define FP_ILOGBNAN 2147483647
#define FP_FAST_FMA 1
#define FP_FAST_FMAF 1

#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling (MATH_ERRNO | MATH_ERREXCEPT)

#define __MATH_C89(T, s)                                                                                     \
    T acos##s(T), asin##s(T), atan##s(T), atan2##s(T, T), cos##s(T), sin##s(T), tan##s(T), cosh##s(T),       \
        sinh##s(T), tanh##s(T), exp##s(T), frexp##s(T, int *), ldexp##s(T, int), log##s(T), log10##s(T),     \
        modf##s(T, T *), pow##s(T, T), sqrt##s(T), ceil##s(T), fabs##s(T), floor##s(T), fmod##s(T, T)

#define __MATH_C99(T, s)                                                                                     \
    T acosh##s(T), asinh##s(T), atanh##s(T), exp2##s(T), expm1##s(T), log1p##s(T), log2##s(T), logb##s(T),   \
        scalbn##s(T, int), scalbln##s(T, long), cbrt##s(T), hypot##s(T, T), erf##s(T), erfc##s(T),           \
        lgamma##s(T), tgamma##s(T), nearbyint##s(T), rint##s(T), round##s(T), trunc##s(T),                   \
        remainder##s(T, T), remquo##s(T, T, int *), copysign##s(T, T), nan##s(const char *),                 \
        nextafter##s(T, T), nexttoward##s(T, long double), fdim##s(T, T), fmax##s(T, T), fmin##s(T, T),      \
        fma##s(T, T, T);                                                                                     \
    int ilogb##s(T);                                                                                         \
    long lrint##s(T), lround##s(T);                                                                          \
    __extension__ long long llrint##s(T), llround##s(T)

#define __MATH_C23(T, s) T exp10##s(T), roundeven##s(T), nextup##s(T), nextdown##s(T)

#define __MATH_BSD(T, s)                                   \
    T lgamma##s##_r(T, int *), drem##s(T, T), significand##s(T); \
    int finite##s(T), isinf##s(T), isnan##s(T)

#define __MATH_EVERY_TYPE(DECLARE) \
    DECLARE(double, );             \
    DECLARE(float, f);             \
    DECLARE(long double, l)

#ifdef __MCC_C99
typedef float float_t;
typedef double double_t;
__MATH_EVERY_TYPE(__MATH_C89);
__MATH_EVERY_TYPE(__MATH_C99);
#else
__MATH_C89(double, );
#endif

#ifdef __MCC_C23
__MATH_EVERY_TYPE(__MATH_C23);
#endif

#ifdef __MCC_MISC
__MATH_EVERY_TYPE(__MATH_BSD);
#endif

#ifdef __MCC_GNU
void sincos(double, double *, double *);
void sincosf(float, float *, float *);
void sincosl(long double, long double *, long double *);
#endif

#ifdef __MCC_C99
#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)
#endif

#ifdef __MCC_C23
#define issubnormal(x) (fpclassify(x) == FP_SUBNORMAL)
#define iszero(x) (fpclassify(x) == FP_ZERO)
#endif

#if defined __MCC_MISC || defined __MCC_XOPEN
extern int signgam;

/* The Bessel functions link only with --sysroot. */
double j0(double), j1(double), jn(int, double), y0(double), y1(double), yn(int, double);

#define MAXFLOAT __FLT_MAX__
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#endif

#ifdef __MCC_GNU
#define M_Ef 2.71828182845904523536f
#define M_LOG2Ef 1.44269504088896340736f
#define M_LOG10Ef 0.43429448190325182765f
#define M_LN2f 0.69314718055994530942f
#define M_LN10f 2.30258509299404568402f
#define M_PIf 3.14159265358979323846f
#define M_PI_2f 1.57079632679489661923f
#define M_PI_4f 0.78539816339744830962f
#define M_1_PIf 0.31830988618379067154f
#define M_2_PIf 0.63661977236758134308f
#define M_2_SQRTPIf 1.12837916709551257390f
#define M_SQRT2f 1.41421356237309504880f
#define M_SQRT1_2f 0.70710678118654752440f
#define M_El 2.718281828459045235360287471352662498L
#define M_LOG2El 1.442695040888963407359924681001892137L
#define M_LOG10El 0.434294481903251827651128918916605082L
#define M_LN2l 0.693147180559945309417232121458176568L
#define M_LN10l 2.302585092994045684017991454684364208L
#define M_PIl 3.141592653589793238462643383279502884L
#define M_PI_2l 1.570796326794896619231321691639751442L
#define M_PI_4l 0.785398163397448309615660845819875721L
#define M_1_PIl 0.318309886183790671537767526745028724L
#define M_2_PIl 0.636619772367581343075535053490057448L
#define M_2_SQRTPIl 1.128379167095512573896158903121545172L
#define M_SQRT2l 1.414213562373095048801688724209698079L
#define M_SQRT1_2l 0.707106781186547524400844362104849039L
#endif

#endif
