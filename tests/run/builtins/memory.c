// Calls of the string functions that are expanded in place, by either name.
// flags:
// flags: -fno-builtin
#include <stdlib.h>
#include <string.h>
#include "../show.h"

static unsigned char bytes[400];

static void reset(void) {
    MIX_OBJECT(bytes);
    for (int i = 0; i < COUNT(bytes); i++) bytes[i] = i * 7;
}

static int sign(int value) { return (value > 0) - (value < 0); }

#define SIZE(n) \
    reset(), mix((unsigned char *)memcpy(bytes + 1, bytes + 200, n) - bytes); \
    reset(), memmove(bytes + 3, bytes + 1, n), __builtin_memmove(bytes + 200, bytes + 203, n); \
    reset(), memset(bytes + 5, edges[4] + 256, n), __builtin_memset(bytes + 200, 0, n); \
    reset(), mix(sign(memcmp(bytes, bytes + 256, n))), bytes[256 + n / 2] = 200, bytes[257 + n / 2] = 0; \
    mix(sign(memcmp(bytes, bytes + 256, n))), mix(sign(__builtin_memcmp(bytes + 256, bytes, n)));

static const unsigned long folded = __builtin_strlen("four") + (__builtin_strcmp("a", "b") < 0);

int main(void) {
    SIZE(0) SIZE(1) SIZE(2) SIZE(3) SIZE(4) SIZE(7) SIZE(8) SIZE(13) SIZE(16) SIZE(31) SIZE(33) SIZE(64) SIZE(100) SIZE(129)
    show_digest("blocks");
    char text[32];
    SHOW(strlen("a\0b") + strlen(&"hello"[2]) + folded);
    SHOW(puts(strcpy(text, "short")) > 0 && puts(__builtin_strcpy(text, "a rather longer one")) > 0);
    SHOW((char *)__builtin_mempcpy(text, "abc", 3) - text);
    SHOW(abs((int)edges[25]) + labs(edges[27]) + __builtin_llabs(edges[4]));
    __builtin_printf("%s %d\n", __builtin_strchr(text, 'h'), __builtin_snprintf(0, 0, "%d", 12345));
    __builtin_exit(0);
}
