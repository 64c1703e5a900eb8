// flags: -std=c2x -w
/* C23's additions. The values are the standard's, as most of these are newer than glibc 2.36. */
#include "check.h"
#include <inttypes.h>
#include <locale.h>
#include <uchar.h>

static void last(void) {
    _Exit(0);
}

int main(void) {
    char text[64];
    sprintf(text, "%w8d %w16x %w64u %wf16d %#B %" PRIb8, 0x1ff, 0x12345, UINT64_MAX, INT64_MIN / 2, 5, 6);
    SAME(text, "-1 2345 18446744073709551615 -4611686018427387904 0B101 110");
    int8_t small[2] = {0, 7};
    unsigned bits;
    CHECK(sscanf("-5 0b101", "%w8d %b", small, &bits) == 2 && small[0] == -5 && small[1] == 7 && bits == 5);
    CHECK(strfromf(text, sizeof text, "%.3e", 1.5f) == 9 && !strcmp(text, "1.500e+00"));
    CHECK(memset_explicit(text, 'x', 2) == text && text[1] == 'x' && memalignment((void *)48) == 16);
    free_sized(malloc(3), 3);
    free_aligned_sized(aligned_alloc(64, 64), 64, 64);

    setlocale(LC_ALL, "C.UTF-8");
    char8_t units[2];
    mbstate_t state = {0};
    CHECK(mbrtoc8(units, "é", 2, &state) == 2 && mbrtoc8(units + 1, "", 1, &state) == (size_t)-3);
    CHECK(!c8rtomb(text, units[0], &state) && c8rtomb(text, units[1], &state) == 2 && !memcmp(text, "é", 2));

    printf("quick_exit flushes nothing");
    at_quick_exit(last);
    quick_exit(1);
}
