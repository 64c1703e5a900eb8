// 128-bit arithmetic at the edges of both halves. Each line is a digest over all pairs of values.
#include <stdio.h>

typedef unsigned __int128 u128;
typedef __int128 i128;

static const unsigned long words[] = {0, 1, 2, 0xffffffff, 0x100000000, -1ul >> 1, 1ul << 63, 0x9e3779b97f4a7c15, -2, -1};
enum { WORDS = sizeof words / sizeof *words, VALUES = WORDS * WORDS };
static u128 value(int index) { return (u128)words[index / WORDS] << 64 | words[index % WORDS]; }

static unsigned long mix(unsigned long digest, u128 result) {
    digest = (digest ^ (unsigned long)result) * 0x100000001b3;
    digest = (digest ^ digest >> 31 ^ (unsigned long)(result >> 64)) * 0x100000001b3;
    return digest ^ digest >> 29;
}

#define DIGEST(T, expression) { \
    unsigned long digest = 0; \
    for (int i = 0; i < VALUES * VALUES; i++) { \
        T a = value(i / VALUES), b = value(i % VALUES), r; \
        digest = mix(digest, expression); \
    } \
    printf("%s %s %016lx\n", #T, #expression, digest); }
#define BOTH(expression) DIGEST(i128, expression) DIGEST(u128, expression)

int main(void) {
    DIGEST(u128, a + b) DIGEST(u128, a - b) DIGEST(u128, a * b) DIGEST(u128, -a ^ ~b)
    DIGEST(i128, (i128)(long)a * (long)b) DIGEST(u128, (u128)(unsigned long)a * (unsigned long)b)
    DIGEST(u128, a << i % 128) BOTH(a >> i % 128)
    BOTH(b == 0 || b == -1 ? 0 : a / b) BOTH(b == 0 || b == -1 ? 0 : a % b)
    BOTH(a < b) BOTH(a <= b) BOTH(a > b) BOTH(a >= b) BOTH(a == b) BOTH(!a)
    BOTH(__builtin_add_overflow(a, b, &r) ? ~r : r)
    BOTH(__builtin_sub_overflow(a, b, &r) ? ~r : r)
    BOTH(__builtin_mul_overflow(a, b, &r) ? ~r : r)
    BOTH((__typeof__(a))((float)a / 2)) BOTH((__typeof__(a))((double)a / 2)) BOTH((__typeof__(a))((long double)a / 2))
    return 0;
}
