// Copies and fills of a known size write their own bytes and no others.
#include <stdio.h>

static unsigned char area[400];
static int failures;

static void reset(void) {
    for (int i = 0; i < 400; i++) area[i] = i % 251 + 1;
}

/* Expects `size` bytes at offset 3 to come from offset `from`, or where that is negative to be `byte`. */
static void expect(int size, int from, int byte) {
    for (int i = 0; i < 400; i++) {
        int inside = i >= 3 && i < 3 + size;
        if (area[i] != (!inside ? i % 251 + 1 : from < 0 ? byte : (from + i - 3) % 251 + 1)) {
            failures++, printf("size %d from %d: byte %d\n", size, from, i);
            break;
        }
    }
    reset();
}

#define SIZE(n) { \
    struct block { unsigned char bytes[n]; } *to = (void *)(area + 3), *from = (void *)(area + 200); \
    *to = *from, expect(n, 200, 0); \
    *(volatile struct block *)to = *from, expect(n, 200, 0); \
    *to = (struct block){0}, expect(n, -1, 0); \
    __builtin_memcpy(to, from, n), expect(n, 200, 0); \
    __builtin_memmove(to, area + 4, n), expect(n, 4, 0); \
    __builtin_memmove(to, area, n), expect(n, 0, 0); \
    __builtin_memset(to, 0x1a5, n), expect(n, -1, 0xa5); \
    __builtin_memset(to, byte, n), expect(n, -1, 0xfe); }

int main(void) {
    volatile int byte = -2;
    reset();
    SIZE(1) SIZE(2) SIZE(3) SIZE(5) SIZE(7) SIZE(8) SIZE(11) SIZE(13) SIZE(15) SIZE(16) SIZE(17) SIZE(23) SIZE(31)
    SIZE(32) SIZE(33) SIZE(47) SIZE(64) SIZE(65) SIZE(100) SIZE(128) SIZE(129)
    return failures;
}
