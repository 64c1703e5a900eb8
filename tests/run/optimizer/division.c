// flags: -O2
// Divisions by constants in loops, against the divider.
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

static unsigned long samples[300];

#define DIVIDE(type, divisor)                                                                                          \
    for (int i = 0; i < 300; i++) {                                                                                    \
        volatile type unknown = divisor;                                                                               \
        type multiple = (type)samples[i] / unknown * unknown, n = i % 3 ? samples[i] : multiple - (unsigned long)(i % 2); \
        CHECK(n / (type)divisor == n / unknown && n % (type)divisor == n % unknown);                                   \
    }
#define EACH_TYPE(divisor) DIVIDE(int, divisor) DIVIDE(unsigned, divisor) DIVIDE(long, divisor) DIVIDE(unsigned long, divisor)

int main(void) {
    for (int i = 0; i < 300; i++) samples[i] = i < 256 ? ((1ul << i % 64) - i / 64 % 2) * (i < 128 ? 1 : -1) : i * 0x9e3779b97f4a7c15;
    EACH_TYPE(3) EACH_TYPE(7) EACH_TYPE(10) EACH_TYPE(15) EACH_TYPE(19) EACH_TYPE(641) EACH_TYPE(1000000007) EACH_TYPE(0x7fffffff)
    DIVIDE(long, 0x7fffffffffffffff) DIVIDE(unsigned long, 0x7000000000000001) DIVIDE(unsigned, 0xfffffff1)
}
