/* Prints values for a test's .expected file, one by one or folded into a digest. */
#include <stdio.h>

#define SHOW(value) printf("%s = %lld\n", #value, (long long)(value))
#define SHOW_REAL(value) printf("%s = %a\n", #value, (double)(value))
#define COUNT(array) (int)(sizeof(array) / sizeof((array)[0]))

static unsigned long digest;

static inline void mix(unsigned long value) {
    digest = (digest ^ value) * 0x9e3779b97f4a7c15ul + 1;
    digest ^= digest >> 29;
}

static inline void mix_wide(unsigned __int128 value) {
    mix(value);
    mix(value >> 64);
}

static inline void mix_bytes(const volatile void *object, unsigned long size) {
    for (const volatile unsigned char *byte = object; size--; byte++) mix(*byte);
}

#define MIX_OBJECT(object) mix_bytes(&(object), sizeof(object))

static inline void show_digest(const char *title) {
    printf("%s: %016lx\n", title, digest);
    digest = 0;
}

/* Values at the edges of every integer type. */
#define WIDE(high, low) ((unsigned __int128)(high) << 64 | (low))
static const volatile unsigned __int128 edges[] __attribute__((unused)) = {
    0, 1, 2, 7, 100, 127, 128, 255, 256, 32767, 32768, 65535, 0x7fffffff, 0x80000000, 0xffffffff, 0x100000000,
    0x7fffffffffffffff, 0x8000000000000000, 0xffffffffffffffff, WIDE(1, 0), WIDE(0x0123456789abcdef, 0xfedcba9876543210),
    WIDE(0x7fffffffffffffff, -1ul), WIDE(0x8000000000000000, 0), -1, -2, -128, -32768, -2147483648, -0x7fffffffffffffff - 1,
};
