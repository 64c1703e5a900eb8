/* Each expression that folds into one instruction, and its near misses, on every pair of edge values. */
#include "check.h"

/* The 32-bit operands arrive with rubbish in their upper halves. */
#define CASE(expression)                                                      \
    for (size_t i = 0; i < COUNT(edges); i++)                                 \
        for (size_t j = 0; j < COUNT(edges); j++) {                           \
            uint64_t x = edges[i], y = edges[j];                              \
            const uint64_t *p = &edges[j];                                    \
            uint32_t u = (uint32_t)x, v = (uint32_t)y;                        \
            int32_t a = (int32_t)x, b = (int32_t)y;                           \
            int64_t k = (int64_t)x, l = (int64_t)y;                           \
            (void)(p + 0), (void)(u + v), (void)(a ^ b), (void)(k ^ l);       \
            mix((uint64_t)(expression));                                      \
            if (expression) mix(i);                                           \
        }

struct fields {
    uint32_t low : 3, bit : 1, middle : 13;
    int32_t sign : 9;
    uint64_t wide : 41;
    int64_t top : 23;
};

static uint64_t through_fields(uint64_t x, uint64_t y) {
    struct fields f = {x, y, x >> 3, y, y, x};
    f.middle = 0, f.low |= y, f.bit = 1, f.sign += x, f.top = -1, f.wide ^= x;
    return f.low + f.bit + f.middle + f.sign + (uint64_t)f.wide + (uint64_t)f.top;
}

int main(void) {
    CASE(x + 4095) CASE(x - 4096) CASE(x + 0x123456) CASE(x - 0xfff001) CASE(u + 0x1000001) CASE(u - 0x80000000u)
    CASE(x + (y << 3)) CASE((y >> 7) - x) CASE(x - (uint64_t)(l >> 63)) CASE(u + (uint32_t)(y >> 9)) CASE(0 - (y << 2))
    CASE(x + (uint64_t)b) CASE(x - (uint64_t)v * 16) CASE(x + (uint64_t)b * 32) CASE(x + (int8_t)y) CASE(u - (y & 0xffff))
    CASE(x + (a < b)) CASE((x == y) + u) CASE(x - (u > v)) CASE(-(k < l)) CASE(x + x * y) CASE(u - u * v)
    CASE(x + (uint64_t)((int64_t)a * b)) CASE(x - (uint64_t)u * v) CASE((uint64_t)a * v) CASE(x + (uint64_t)a * 24)
    report("additions");
    CASE(x & 0xff00ff00ff00ff00) CASE(u & 0x12345) CASE(x & ~y) CASE(~u | v) CASE(x ^ ~(y >> 5)) CASE(~(u << 4))
    CASE(x << 13 | y >> 51) CASE(u >> 5 | u << 27) CASE(u << 8 ^ v >> 24) CASE(u << 8 | v >> 23) CASE(x & 0xffffffff)
    CASE(x >> 9 & 0x7f) CASE(a >> 28 & 0xff) CASE(k >> 40 & 0xffff) CASE((x & 0x3f) << 60) CASE((u & 0xff0) >> 2)
    CASE((uint64_t)a << 5) CASE((uint64_t)u << 40) CASE((int8_t)x >> 3) CASE((int16_t)x >> 20) CASE((uint8_t)x >> 9)
    CASE((int64_t)a >> 7) CASE((uint64_t)a >> 7) CASE(x << (y & 63)) CASE(u >> (y & 31)) CASE(x >> (y & 31))
    CASE(through_fields(x, y))
    report("bits");
    CASE((int8_t)*p) CASE((uint16_t)*p) CASE((int32_t)*p) CASE((uint32_t)*(const int8_t *)p) CASE((int16_t)*(const uint8_t *)p)
    CASE((uint16_t)*(const int8_t *)p) CASE((int8_t)(x >> 30)) CASE((int32_t)(x >> 8)) CASE((int32_t)(u >> 1))
    CASE((uint32_t)(x + y)) CASE((int32_t)(u & 0x7fffffff)) CASE((int8_t)(u & 0xff)) CASE((uint32_t)(int8_t)(x >> 36))
    CASE(((const uint8_t *)p)[x & 7]) CASE(((const int8_t *)p + 4)[a % 4]) CASE(edges[u % 30 + 1]) CASE(p[-(int)j])
    report("extensions");
    CASE(a < 0) CASE(k >= 0) CASE(a > -1) CASE(k <= -1) CASE(u > 0) CASE(x <= 0) CASE(a < -4095) CASE(u < 0xfffff001)
    CASE(x & 1ull << 40) CASE(!(u & 0x80000000)) CASE((x & 8) == 8) CASE((x & 8) != 4) CASE(x >> 33 & 1) CASE((int8_t)x < 0)
    CASE((x & y) == 0) CASE(!(u & 0x30)) CASE(!!(a <= b)) CASE(k < b) CASE((uint64_t)u >= y << 2) CASE(5 < a)
    CASE(a < b ? a : b) CASE(x & 4 ? x : y + 1) CASE(u ? 1 : 0u - v) CASE(k > l ? -1 : 0) CASE(v == 3 ? ~x : y) CASE(b ? 7 : 1)
    report("conditions");
    CASE(__builtin_add_overflow_p(a, b, a)) CASE(__builtin_add_overflow_p(x, y, x)) CASE(__builtin_sub_overflow_p(k, l, k))
    CASE(__builtin_sub_overflow_p(u, v, u)) CASE(__builtin_mul_overflow_p(a, b, a)) CASE(__builtin_mul_overflow_p(u, v, u))
    CASE(__builtin_mul_overflow_p(k, l, k)) CASE(!__builtin_mul_overflow_p(x, y, x)) CASE(__builtin_add_overflow_p(u, -5u, u))
    CASE(__builtin_popcount(u)) CASE(__builtin_popcountl(x)) CASE(__builtin_ctzl(x | 1ull << 63)) CASE(__builtin_clz(u | 1))
    CASE(__builtin_bswap32(u)) CASE(__builtin_bswap64(x)) CASE(__builtin_clrsb(a))
    report("builtins");
}
