/* Dividing or multiplying by a constant gives what the same operation on a variable gives. */
// flags:
// flags: -Os
#include "check.h"

#define BY(type, constant)                                                                          \
    for (size_t i = 0; i < 3 * COUNT(edges); i++) {                                                 \
        volatile type d = (type)(constant);                                                         \
        uint64_t multiple = edges[i / 3] / (uint64_t)d * (uint64_t)d;                               \
        type n = (type)(i % 3 == 0 ? edges[i / 3] : multiple - (i % 3 - 1));                        \
        CHECK(n / (type)(constant) == n / d);                                                       \
        CHECK(n % (type)(constant) == n % d);                                                       \
        CHECK((uint64_t)(uint32_t)(n / (type)(constant)) == (uint32_t)(n / d));                     \
        CHECK((uint64_t)n * (constant) == (uint64_t)n * (volatile uint64_t){constant});             \
        CHECK((uint32_t)n * (uint32_t)(constant) == (uint32_t)n * (volatile uint32_t){(uint32_t)(constant)}); \
    }
#define WORDS(constant) BY(int32_t, constant) BY(uint32_t, constant)
#define LONGS(constant) BY(int64_t, constant) BY(uint64_t, constant)
#define ALL(constant) WORDS(constant) LONGS(constant)

int main(void) {
    ALL(1) ALL(2) ALL(3) ALL(4) ALL(5) ALL(6) ALL(7) ALL(9) ALL(10) ALL(11) ALL(12) ALL(14) ALL(15) ALL(19) ALL(24)
    ALL(60) ALL(64) ALL(100) ALL(255) ALL(641) ALL(1000) ALL(4096) ALL(65521) ALL(86400) ALL(1000000007)
    ALL(0x40000000) ALL(0x40000001) ALL(0x7fffffff) ALL(0x80000000) ALL(0x80000001) ALL(0xfffffffb)
    ALL(-2) ALL(-3) ALL(-8) ALL(-10)
    LONGS(0x100000000) LONGS(0x100000001) LONGS(10000000000) LONGS(1000000000000000000) LONGS(0x4000000000000000)
    LONGS(0x7fffffffffffffff) LONGS(0x8000000000000000) LONGS(0xfffffffffffffffb)
}
