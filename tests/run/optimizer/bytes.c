// flags: -O2
// Integers that are read and written byte by byte, and accesses that are paired.
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

typedef unsigned char byte;

OPAQUE static unsigned big16(byte *p) { return p[0] << 8 | p[1]; }
OPAQUE static unsigned little32(byte *p) { return p[1] + (p[2] << 8) + (p[3] << 16) + ((unsigned)p[4] << 24); }
OPAQUE static unsigned long big32(byte *p) { unsigned long n = 0; for (int i = 0; i < 4; i++) n = n << 8 | p[i]; return n; }
OPAQUE static unsigned long big64(byte *p) { unsigned long n = 0; for (int i = 0; i < 8; i++) n = n << 8 | p[i]; return n; }
OPAQUE static unsigned with_gap(byte *p) { return p[0] | p[2] << 8; }
OPAQUE static int with_sign(signed char *p) { return p[0] | p[1] * 256; }
OPAQUE static unsigned interrupted(byte *p, byte *q) { unsigned low = p[0]; *q = 0; return low | p[1] << 8; }
OPAQUE static void put_big(byte *p, unsigned long n) { for (int i = 0; i < 8; i++) p[i] = n >> (56 - 8 * i); }
OPAQUE static void put_middle(byte *p, long n) { p[0] = n >> 12; p[1] = n >> 20; p[2] = n >> 16; p[3] = n >> 8; }
OPAQUE static long around_store(long *p, long *q) { long first = p[0]; *q = 9; return 10 * first + p[1]; }
OPAQUE static long around_load(long *p, long *q, long n) { p[0] = n; long seen = *q; p[1] = n + 1; return seen; }

int main(void) {
    byte data[] = {0x81, 2, 0x83, 4, 0x85, 6, 7, 8};
    CHECK(big16(data) == 0x8102 && little32(data) == 0x85048302 && big32(data) == 0x81028304);
    CHECK(big64(data) == 0x8102830485060708 && with_gap(data) == 0x8381 && with_sign((signed char *)data) == -127);
    CHECK(interrupted(data, data) == 0x281);
    put_big(data, 0x6162636465666768);
    CHECK(!memcmp(data, "abcdefgh", 8));
    put_middle(data, 0x7654321);
    CHECK(!memcmp(data, "\x54\x76\x65\x43", 4));
    long pair[] = {1, 2};
    CHECK(around_store(pair, pair + 1) == 19 && around_load(pair, pair, 4) == 4);
}
