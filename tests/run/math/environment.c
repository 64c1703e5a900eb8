// <fenv.h>: flags, rounding modes, and saving and restoring both.
#include <fenv.h>

#define CHECK(condition) if (!(condition)) return __LINE__

int main(void)
{
    volatile double one = 1, zero = 0, result;
    CHECK(fegetround() == FE_TONEAREST && feclearexcept(FE_ALL_EXCEPT) == 0);
    result = one / zero;
    CHECK(fetestexcept(FE_ALL_EXCEPT) == FE_DIVBYZERO);

    fenv_t saved;
    CHECK(feholdexcept(&saved) == 0 && !fetestexcept(FE_ALL_EXCEPT));
    CHECK(fesetround(FE_UPWARD) == 0 && fesetround(1) != 0 && fegetround() == FE_UPWARD);
    result = one + 0x1p-80;
    CHECK(result > 1);
    CHECK(feupdateenv(&saved) == 0 && fegetround() == FE_TONEAREST);
    CHECK(fetestexcept(FE_ALL_EXCEPT) == (FE_DIVBYZERO | FE_INEXACT));

    fexcept_t flags;
    CHECK(fegetexceptflag(&flags, FE_ALL_EXCEPT) == 0 && fesetenv(FE_DFL_ENV) == 0 && feraiseexcept(FE_INVALID) == 0);
    CHECK(fesetexceptflag(&flags, FE_INEXACT | FE_OVERFLOW) == 0);
    CHECK(fetestexcept(FE_ALL_EXCEPT) == (FE_INVALID | FE_INEXACT));
    return 0;
}
