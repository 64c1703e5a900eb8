// Complex multiplication and division: exact cases, the ends of the range, and the infinities of C17 G.5.1.
#include <complex.h>
#include <float.h>
#include <math.h>

#define CHECK(condition) if (!(condition)) return __LINE__
#define IS_INFINITE(z) (isinf(__real__(z)) || isinf(__imag__(z)))

#define TEST(Real, Z, big, tiny)                                                                       \
    {                                                                                                  \
        volatile Real complex a = Z(1, 2), b = Z(4, -2), zero = 0, infinite = Z(INFINITY, NAN);        \
        volatile Real complex huge = Z(big, big), small = Z(tiny, tiny), unknown = Z(NAN, 1);          \
        CHECK(a * b == Z(8, 6) && a * b / b == a && a * b / a == b && a / b == Z(0, 0.5));             \
        CHECK(huge / huge == 1 && small / small == 1 && huge / Z(big, -big) == I);                     \
        CHECK(IS_INFINITE(infinite * a) && IS_INFINITE(infinite * infinite) && IS_INFINITE(huge * huge)); \
        CHECK(IS_INFINITE(infinite / a) && IS_INFINITE(a / zero) && IS_INFINITE(infinite / zero));     \
        CHECK(a / infinite == 0 && isnan(__real__(zero / zero)) && isnan(__real__(unknown * a)));      \
    }

int main(void)
{
    TEST(float, CMPLXF, FLT_MAX, FLT_TRUE_MIN)
    TEST(double, CMPLX, DBL_MAX, DBL_TRUE_MIN)
    TEST(long double, CMPLXL, LDBL_MAX, LDBL_TRUE_MIN)
    return 0;
}
