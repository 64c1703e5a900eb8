/* Type-generic mathematics (C17 7.25). */
#ifndef _TGMATH_H
#define _TGMATH_H 1

#include <complex.h>
#include <math.h>

/* A value of the type that an argument asks for: an integer counts as double. Sums of these combine arguments. */
#define __TG_TYPE(x) _Generic((x) + 0, float: 0.0f, _Complex float: _Complex_I, default: (x) + 0.0)

#define __TG_REAL(name, type) _Generic(type, float: name##f, double: name, long double: name##l)
#define __TG_COMPLEX(name, type)                                                   \
    _Generic(type + _Complex_I, _Complex float: name##f, _Complex double: name,    \
        _Complex long double: name##l)
#define __TG_EITHER(name, complex_name, type)                                          \
    _Generic(type, float: name##f, double: name, long double: name##l,                 \
        _Complex float: complex_name##f, _Complex double: complex_name,                \
        _Complex long double: complex_name##l)

#define acos(x) __TG_EITHER(acos, cacos, __TG_TYPE(x))(x)
#define asin(x) __TG_EITHER(asin, casin, __TG_TYPE(x))(x)
#define atan(x) __TG_EITHER(atan, catan, __TG_TYPE(x))(x)
#define acosh(x) __TG_EITHER(acosh, cacosh, __TG_TYPE(x))(x)
#define asinh(x) __TG_EITHER(asinh, casinh, __TG_TYPE(x))(x)
#define atanh(x) __TG_EITHER(atanh, catanh, __TG_TYPE(x))(x)
#define cos(x) __TG_EITHER(cos, ccos, __TG_TYPE(x))(x)
#define sin(x) __TG_EITHER(sin, csin, __TG_TYPE(x))(x)
#define tan(x) __TG_EITHER(tan, ctan, __TG_TYPE(x))(x)
#define cosh(x) __TG_EITHER(cosh, ccosh, __TG_TYPE(x))(x)
#define sinh(x) __TG_EITHER(sinh, csinh, __TG_TYPE(x))(x)
#define tanh(x) __TG_EITHER(tanh, ctanh, __TG_TYPE(x))(x)
#define exp(x) __TG_EITHER(exp, cexp, __TG_TYPE(x))(x)
#define log(x) __TG_EITHER(log, clog, __TG_TYPE(x))(x)
#define sqrt(x) __TG_EITHER(sqrt, csqrt, __TG_TYPE(x))(x)
#define fabs(x) __TG_EITHER(fabs, cabs, __TG_TYPE(x))(x)
#define pow(x, y) __TG_EITHER(pow, cpow, __TG_TYPE(x) + __TG_TYPE(y))(x, y)

#define carg(x) __TG_COMPLEX(carg, __TG_TYPE(x))(x)
#define cimag(x) __TG_COMPLEX(cimag, __TG_TYPE(x))(x)
#define conj(x) __TG_COMPLEX(conj, __TG_TYPE(x))(x)
#define cproj(x) __TG_COMPLEX(cproj, __TG_TYPE(x))(x)
#define creal(x) __TG_COMPLEX(creal, __TG_TYPE(x))(x)

#define cbrt(x) __TG_REAL(cbrt, __TG_TYPE(x))(x)
#define ceil(x) __TG_REAL(ceil, __TG_TYPE(x))(x)
#define erf(x) __TG_REAL(erf, __TG_TYPE(x))(x)
#define erfc(x) __TG_REAL(erfc, __TG_TYPE(x))(x)
#define exp2(x) __TG_REAL(exp2, __TG_TYPE(x))(x)
#define expm1(x) __TG_REAL(expm1, __TG_TYPE(x))(x)
#define floor(x) __TG_REAL(floor, __TG_TYPE(x))(x)
#define ilogb(x) __TG_REAL(ilogb, __TG_TYPE(x))(x)
#define lgamma(x) __TG_REAL(lgamma, __TG_TYPE(x))(x)
#define llrint(x) __TG_REAL(llrint, __TG_TYPE(x))(x)
#define llround(x) __TG_REAL(llround, __TG_TYPE(x))(x)
#define log10(x) __TG_REAL(log10, __TG_TYPE(x))(x)
#define log1p(x) __TG_REAL(log1p, __TG_TYPE(x))(x)
#define log2(x) __TG_REAL(log2, __TG_TYPE(x))(x)
#define logb(x) __TG_REAL(logb, __TG_TYPE(x))(x)
#define lrint(x) __TG_REAL(lrint, __TG_TYPE(x))(x)
#define lround(x) __TG_REAL(lround, __TG_TYPE(x))(x)
#define nearbyint(x) __TG_REAL(nearbyint, __TG_TYPE(x))(x)
#define rint(x) __TG_REAL(rint, __TG_TYPE(x))(x)
#define round(x) __TG_REAL(round, __TG_TYPE(x))(x)
#define tgamma(x) __TG_REAL(tgamma, __TG_TYPE(x))(x)
#define trunc(x) __TG_REAL(trunc, __TG_TYPE(x))(x)
#define frexp(x, y) __TG_REAL(frexp, __TG_TYPE(x))(x, y)
#define ldexp(x, y) __TG_REAL(ldexp, __TG_TYPE(x))(x, y)
#define nexttoward(x, y) __TG_REAL(nexttoward, __TG_TYPE(x))(x, y)
#define scalbn(x, y) __TG_REAL(scalbn, __TG_TYPE(x))(x, y)
#define scalbln(x, y) __TG_REAL(scalbln, __TG_TYPE(x))(x, y)
#define atan2(x, y) __TG_REAL(atan2, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define copysign(x, y) __TG_REAL(copysign, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define fdim(x, y) __TG_REAL(fdim, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define fmax(x, y) __TG_REAL(fmax, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define fmin(x, y) __TG_REAL(fmin, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define fmod(x, y) __TG_REAL(fmod, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define hypot(x, y) __TG_REAL(hypot, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define nextafter(x, y) __TG_REAL(nextafter, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define remainder(x, y) __TG_REAL(remainder, __TG_TYPE(x) + __TG_TYPE(y))(x, y)
#define remquo(x, y, quotient) __TG_REAL(remquo, __TG_TYPE(x) + __TG_TYPE(y))(x, y, quotient)
#define fma(x, y, z) __TG_REAL(fma, __TG_TYPE(x) + __TG_TYPE(y) + __TG_TYPE(z))(x, y, z)

#ifdef __MCC_C23
#define exp10(x) __TG_REAL(exp10, __TG_TYPE(x))(x)
#define nextdown(x) __TG_REAL(nextdown, __TG_TYPE(x))(x)
#define nextup(x) __TG_REAL(nextup, __TG_TYPE(x))(x)
#define roundeven(x) __TG_REAL(roundeven, __TG_TYPE(x))(x)
#endif

#endif
