// Arithmetic, comparison and conversion in every floating type.
// flags: -ffp-contract=off
#include "../show.h"

static const volatile double samples[] = {0, -0.0, 1, -2.5, 0.1, 3, 1000.25, 6e-8, 65504, 1e30, 1.0 / 0, 0.0 / 0};

static void mix_real(long double value) {
    if (value != value) mix(1); else MIX_OBJECT(value);
}

#define TEST(T) \
    for (int i = 0; i < COUNT(samples); i++) { \
        T a = samples[i], stepped = a; \
        mix_real(-a), mix(!a), mix((_Bool)a), mix(a ? 2 : 3), mix_real((float)a), mix_real((_Float16)a); \
        mix_real(stepped++), mix_real(--stepped); \
        if (a > 0 && a < 1e6) mix((int)a), mix((unsigned long)a), mix_wide((__int128)-a); \
        for (int j = 0; j < COUNT(samples); j++) { \
            T b = samples[j], sum = a + b, difference = a - b, product = a * b, quotient = a; \
            quotient /= b; \
            mix_real(sum), mix_real(difference), mix_real(product), mix_real(quotient), mix_real(a < b ? a : b); \
            mix(a < b), mix(a <= b), mix(a > b), mix(a >= b), mix(a == b), mix(a != b), mix(!(a < b)); \
            if (!(a >= b)) mix(5); \
        } \
    } \
    show_digest(#T);

int main(void) {
    TEST(float) TEST(double) TEST(long double) TEST(_Float16) TEST(__fp16)
    TEST(_Float32) TEST(_Float64) TEST(_Float128) TEST(_Float32x) TEST(_Float64x)

    union { unsigned short bits; __bf16 value; } from = {0x4049}, to;
    __bf16 copy = from.value;
    to.value = copy;
    SHOW(to.bits);

    int truncated = 7;
    truncated *= 1.5;
    SHOW(truncated);
}
