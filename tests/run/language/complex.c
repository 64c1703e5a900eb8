// Complex arithmetic, with real operands, integer parts and the infinities of Annex G.
// flags: -ffp-contract=off
#include "../show.h"

#define SHOW_COMPLEX(value) \
    do { _Complex long double shown = (value); printf("%s = %g%+gi\n", #value, (double)__real__ shown, (double)__imag__ shown); } while (0)

#define TEST(T, name) \
    static _Complex T swap_##name(_Complex T z) { T real = __real__ z; __real__ z = __imag__ z; __imag__ z = real; return z; } \
    static void test_##name(_Complex T a, _Complex T b, T real) { \
        puts(#T); \
        SHOW_COMPLEX(a + b); SHOW_COMPLEX(a - b); SHOW_COMPLEX(a * b); SHOW_COMPLEX(a / b); SHOW_COMPLEX(-a); SHOW_COMPLEX(~a); \
        SHOW_COMPLEX(real - a); SHOW_COMPLEX(real * a); SHOW_COMPLEX(a / real); SHOW_COMPLEX(real / b); SHOW_COMPLEX(swap_##name(a)); \
        SHOW((a == b) + 2 * (a != real) + 4 * !a + 8 * (a && b) + 16 * (_Bool)(a - __real__ a)); \
        _Complex T memory[1] = {a}; \
        SHOW_COMPLEX(*memory *= b); SHOW_COMPLEX(a += real); SHOW_COMPLEX(a++); SHOW_COMPLEX(real ? a : b); SHOW(real *= b); \
    }
TEST(float, float) TEST(double, double) TEST(long double, quad) TEST(int, int) TEST(short, short) TEST(long, long)

int main(void) {
    test_float(6 + 8i, 1 + 1i, 2), test_double(6 + 8i, 1 + 1i, 2), test_quad(6 + 8i, 1 + 1i, 2);
    test_int(6 + 8i, 1 + 1i, 2), test_short(6 + 8i, 1 + 1i, 2), test_long(6 + 8i, 1 + 1i, 2);

    volatile double infinity = __builtin_inf(), nan = __builtin_nan("");
    _Complex double infinite = __builtin_complex(infinity, nan), finite = 1 + 2i;
    SHOW(__builtin_isinf(__real__(infinite * finite)) != 0);
    SHOW_COMPLEX(finite / __builtin_complex(infinity, infinity));
    SHOW_COMPLEX(2.0 * __builtin_complex(infinity, 1.0));
    finite = __builtin_complex(__imag__ finite, __real__ finite);
    SHOW_COMPLEX(finite);
}
