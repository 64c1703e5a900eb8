/* Complex arithmetic (C17 7.3). The transcendental functions link only with --sysroot. */
#ifndef _COMPLEX_H
#define _COMPLEX_H 1

#include <features.h>

#define complex _Complex
#define _Complex_I (__extension__ 1.0iF)
#undef I
#define I _Complex_I

#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))

#define __COMPLEX_FUNCTIONS(T, C, s)                                                                          \
    T creal##s(C), cimag##s(C), cabs##s(C), carg##s(C);                                                       \
    C conj##s(C), cproj##s(C), csqrt##s(C), cexp##s(C), clog##s(C), cpow##s(C, C), ccos##s(C), csin##s(C),    \
        ctan##s(C), cacos##s(C), casin##s(C), catan##s(C), ccosh##s(C), csinh##s(C), ctanh##s(C),             \
        cacosh##s(C), casinh##s(C), catanh##s(C)

__COMPLEX_FUNCTIONS(double, double _Complex, );
__COMPLEX_FUNCTIONS(float, float _Complex, f);
__COMPLEX_FUNCTIONS(long double, long double _Complex, l);

#undef __COMPLEX_FUNCTIONS

#endif
