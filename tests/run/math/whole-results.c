// Results that a double can hold exactly are exact, and the second results are right.
#define _GNU_SOURCE
#include <math.h>

#define CHECK(condition) if (!(condition)) return __LINE__

int main(void)
{
    double power = 1, factorial = 1;
    for (int n = 0; n <= 22; n++, power *= 10, factorial *= n) {
        CHECK(pow(10, n) == power && exp10(n) == power && log10(power) == n && pow(-10, n) == (n % 2 ? -power : power));
        CHECK(tgamma(n + 1) == factorial && cbrt(n * n * n) == n && pow(n * n, 0.5) == n && powf(n, 3) == n * n * n);
    }
    for (int n = -1074; n < 1024; n++)
        CHECK(exp2(n) == ldexp(1, n) && pow(2, n) == ldexp(1, n) && log2(ldexp(1, n)) == n);

    volatile double half = 0.5;
    int sign;
    double sine, cosine;
    CHECK(lgamma(-half) > 0 && signgam == -1 && lgamma_r(-1 - half, &sign) > 0 && sign == 1);
    sincos(half, &sine, &cosine);
    CHECK(sine == 0x1.eaee8744b05fp-2 && cosine == 0x1.c1528065b7d5p-1);
    CHECK(isnan(nan("")) && isnan(nanf("0x12")) && fpclassify(half * 0x1p-1022) == FP_SUBNORMAL);
    return 0;
}
