// Every operator on vectors that fill a register, part of one, or several.
// flags: -ffp-contract=off -fwrapv
#include "../show.h"

#define MIX(value) { __auto_type result = (value); MIX_OBJECT(result); }
#define COMMON \
    MIX(a + b) MIX(a - b) MIX(a * b) MIX(a / b) MIX(-a) MIX(a + 3) MIX(2 * b) MIX(a * (V){b[0]}) \
    MIX(a == b) MIX(a != b) MIX(a < b) MIX(a <= b) MIX(a > b) MIX(a >= 2) MIX(n ? a : b) \
    V c = a; \
    MIX(c += b) MIX(c *= 2) \
    c[0] = b[last], c[n & last] += 1; \
    MIX(c) MIX(c[(n + 1) & last]) MIX((a + b)[last]) MIX((V){b[0]})
#define INTEGER \
    MIX(a % b) MIX(a & b) MIX(a | b) MIX(a ^ b) MIX(~a) MIX(a << (b & 7)) MIX(a >> (b & 7)) MIX(a << 3) MIX(a >> 2) \
    MIX(a >> 0) MIX(a >> (n & 7)) MIX(c++) MIX(--c)

#define TEST(T, size, extra) { \
        typedef T V __attribute__((vector_size(size))); \
        enum { last = size / sizeof(T) - 1 }; \
        for (int n = 0; n < 6; n++) { \
            V a = {0}, b = {0}; \
            for (int i = 0; i <= last; i++) a[i] = (n * 37 + i * 91) % 200 - 90, b[i] = (n + i) % 3 ? i + n + 1 : a[i] * 2 - 101; \
            COMMON extra \
        } \
        show_digest(#T " x " #size); \
    }
#define SIZES(T, extra) TEST(T, 8, extra) TEST(T, 16, extra) TEST(T, 32, extra)

int main(void) {
    SIZES(signed char, INTEGER) SIZES(unsigned char, INTEGER) SIZES(short, INTEGER) SIZES(unsigned, INTEGER)
    SIZES(int, INTEGER) SIZES(long, INTEGER) SIZES(unsigned long, INTEGER) SIZES(float, ) SIZES(double, )
    TEST(signed char, 2, INTEGER) TEST(unsigned short, 4, INTEGER) TEST(float, 4, ) TEST(_Float16, 16, ) TEST(__int128, 32, INTEGER)
}
