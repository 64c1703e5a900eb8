// flags: -O2
// Comparisons that are chained, repeated or left to an earlier instruction, against those of volatile operands.
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

#define EACH(F)                                                                                                        \
    F(0, a < b && b <= c) F(1, a == -3 || b > 31u) F(2, (a != b & c >= 0) | a < 40) F(3, (a > b) & (b > 0.5))            \
    F(4, (int)(a - (unsigned)b) < 0 ? (int)(a - (unsigned)b) : c) F(5, (a & b) > 0 ? a & b : c)                        \
    F(6, a < b ? (int)(a - (unsigned)b) : c) F(7, (a < b ? a : b) ^ (a < b ? c : a) ^ (a > b ? 1 : c))                 \
    F(8, (int)(a + 1u) > 0 ? (int)(a + 1u) : b) F(9, a < b ? 1 : a > b ? c : 2)
#define DEFINE(number, expression)                                                                                     \
    OPAQUE static int fast##number(int a, int b, int c) { return expression; }                                         \
    OPAQUE static int slow##number(volatile int a, volatile int b, volatile int c) { return expression; }
#define COMPARE(number, expression) CHECK(fast##number(a, b, c) == slow##number(a, b, c));
EACH(DEFINE)

int main(void) {
    static const int samples[] = {-0x7fffffff - 1, -3, -1, 0, 1, 31, 32, 0x7fffffff};
    for (int i = 0; i < 512; i++) {
        int a = samples[i % 8], b = samples[i / 8 % 8], c = samples[i / 64];
        EACH(COMPARE)
    }
}
