// Bit-fields of every size and position keep their values and leave their neighbours alone.
#include <string.h>
#include "../show.h"

#define FIELDS \
    char before; unsigned a : 3; int b : 17; _Bool c : 1; long d : 45; unsigned long e : 64; short : 0; signed char f : 7; \
    unsigned __int128 g : 100; __int128 h : 128; __int128 i : 30; int j : 24; char after;
struct plain { FIELDS };
struct __attribute__((packed)) packed { FIELDS };
struct __attribute__((packed)) shifted { char skip : 3; unsigned long e : 64; __int128 h : 128; int j : 21; };

#define POKE(field) \
    for (int n = 0; n < COUNT(edges); n++) { \
        memset((void *)&s, n * 37, sizeof s); \
        mix_wide(s.field = edges[n]), mix_wide(s.field), MIX_OBJECT(s); \
        s.field ^= 5, MIX_OBJECT(s); \
    }
#define TEST(T) { T s; POKE(a) POKE(b) POKE(c) POKE(d) POKE(e) POKE(f) POKE(g) POKE(h) POKE(i) POKE(j) show_digest(#T); }

static struct packed constant = {1, 5, -3, 1, -77, -1ul, -64, WIDE(9, 9), -2, -9, 4, 2};

int main(void) {
    TEST(struct plain) TEST(struct packed) TEST(volatile struct plain) TEST(volatile struct packed)
    struct shifted s;
    POKE(e) POKE(h) POKE(j) show_digest("shifted");

    int five = edges[3] - 2;
    struct packed automatic = {1, five, -3, 1, -77, -1ul, -64, WIDE(9, 9), -2, -9, 4, 2};
    SHOW(automatic.a == constant.a && automatic.d == constant.d && automatic.g == constant.g && automatic.h == constant.h);
    SHOW(automatic.a += 4);
    SHOW(automatic.a--);
    SHOW(--automatic.a);
    SHOW(automatic.b / 2u);
}
