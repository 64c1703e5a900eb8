// <fenv.h>: flags, rounding modes, and saving and restoring both.
#include <fenv.h>
#include <math.h>

#define CHECK(condition) if (!(condition)) return __LINE__

/* C17 7.12.14: unlike the operators, these macros raise nothing for a NaN. */
#define QUIET_COMPARISONS(Real)                                                                              \
    {                                                                                                        \
        volatile Real nan = NAN, low = -1, high = 2;                                                         \
        feclearexcept(FE_ALL_EXCEPT);                                                                        \
        CHECK(!isless(nan, low) && !islessequal(low, nan) && !isgreater(nan, 0) && !isgreaterequal(nan, nan)); \
        CHECK(isless(low, high) && islessequal(low, low) && isgreater(high, 0) && !isgreaterequal(low, high)); \
        CHECK(!islessgreater(nan, low) && isunordered(nan, low) && !fetestexcept(FE_INVALID));               \
        CHECK(!(nan < low) && fetestexcept(FE_INVALID));                                                     \
    }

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

    QUIET_COMPARISONS(_Float16)
    QUIET_COMPARISONS(float)
    QUIET_COMPARISONS(double)
    QUIET_COMPARISONS(long double)
    return 0;
}
