// Roots of long double and complex values, and the choices that <tgmath.h> makes.
#include <float.h>
#include <tgmath.h>

#define CHECK(condition) if (!(condition)) return __LINE__
#define HAS_TYPE(expression, Type) _Generic(expression, Type: 1, default: 0)

_Static_assert(HAS_TYPE(sqrt(1), double) && HAS_TYPE(sqrt(1.0f), float) && HAS_TYPE(floor(1.0L), long double), "real");
_Static_assert(HAS_TYPE(pow(1.0f, 2), double) && HAS_TYPE(ldexp(1.0f, 2), float), "several arguments");
_Static_assert(HAS_TYPE(sqrt(I), float complex) && HAS_TYPE(fabs(1.0 * I), double), "complex");
_Static_assert(HAS_TYPE(creal(1.0f), float) && HAS_TYPE(pow(I, 2.0L), long double complex), "mixed");

int main(void)
{
    /* Scaled by powers of two across the whole range, these have exact roots. */
    for (int exponent = -5400; exponent < 5400; exponent += 97) {
        long double unit = ldexp(1.0L + exponent * 0x1p-30L, exponent), far = ldexp(unit, 2 * exponent);
        CHECK(cbrt(-unit * unit * unit) == -unit);
        CHECK(hypot(5 * far, -12 * far) == 13 * far);
        CHECK(sqrt(CMPLXL(-3 * unit * unit, -4 * unit * unit)) == CMPLXL(unit, -2 * unit));
    }
    volatile long double two = 2;
    CHECK(cbrt(two) == 1.25992104989487316476721060727822835057L);
    CHECK(hypot(two, 1) == 2.23606797749978969640917366873127623544L);

    volatile double infinity = INFINITY, largest = DBL_MAX, least = DBL_TRUE_MIN;
    volatile double complex z = CMPLX(3, 4);
    CHECK(fabs(z) == 5 && sqrt(z) == CMPLX(2, 1) && conj(z) == CMPLX(3, -4) && cimag(z) == 4 && cproj(z) == z);
    CHECK(carg(z) == atan2(4, 3) && cproj(CMPLX(NAN, -infinity)) == INFINITY);
    CHECK(sqrt(CMPLX(-two * two, -0.0)) == CMPLX(0, -2) && sqrt(CMPLX(least, 0)) == 0x1p-537);
    CHECK(sqrt(CMPLX(-infinity, 1)) == CMPLX(0, INFINITY) && sqrt(CMPLX(infinity, -1)) == INFINITY);
    CHECK(sqrt(CMPLX(NAN, infinity)) == CMPLX(INFINITY, INFINITY) && isfinite(creal(sqrt(CMPLX(largest, largest)))));
    CHECK(isinf(cimag(sqrt(CMPLX(-infinity, NAN)))) && isnan(creal(sqrt(CMPLX(NAN, least)))));
    return 0;
}
