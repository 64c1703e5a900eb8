/* The floating-point environment (C17 7.6). The constants are the bits of FPSR and FPCR. */
#ifndef _FENV_H
#define _FENV_H 1

#include <features.h>

#define FE_INVALID 1
#define FE_DIVBYZERO 2
#define FE_OVERFLOW 4
#define FE_UNDERFLOW 8
#define FE_INEXACT 16
#define FE_ALL_EXCEPT 31

#define FE_TONEAREST 0x000000
#define FE_UPWARD 0x400000
#define FE_DOWNWARD 0x800000
#define FE_TOWARDZERO 0xc00000

typedef unsigned int fexcept_t;

typedef struct {
    unsigned int __fpcr;
    unsigned int __fpsr;
} fenv_t;

#define FE_DFL_ENV ((const fenv_t *)-1L)

int feclearexcept(int);
int fegetexceptflag(fexcept_t *, int);
int feraiseexcept(int);
int fesetexceptflag(const fexcept_t *, int);
int fetestexcept(int);
int fegetround(void);
int fesetround(int);
int fegetenv(fenv_t *);
int feholdexcept(fenv_t *);
int fesetenv(const fenv_t *);
int feupdateenv(const fenv_t *);

#ifdef __MCC_C23
int fesetexcept(int);
int fetestexceptflag(const fexcept_t *, int);
#endif

#ifdef __MCC_GNU
int feenableexcept(int);
int fedisableexcept(int);
int fegetexcept(void);
#endif

#endif
