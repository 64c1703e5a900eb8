// flags: -O2
// flags: -O2 -mbranch-protection=standard
// flags: -O0
// Names that change their places around loops, and on the way into and out of the frame.
#include "../show.h"

#define OPAQUE __attribute__((noinline))
#define EIGHT(F, p) F(p##0) F(p##1) F(p##2) F(p##3) F(p##4) F(p##5) F(p##6) F(p##7)
#define GROUP(F, p) EIGHT(F, p##a) EIGHT(F, p##b)
#define LOAD(name) unsigned long name = source++ * 0x9e3779b97f4a7c15;
#define STIR(name) name = (name ^ last) + (name >> 7), last = name;
#define READ(name) last = last * 3 + name;

static volatile unsigned long source;

OPAQUE static unsigned long note(unsigned long value) { mix(value); return value % 7; }

// Each group fits the registers, but not both.
OPAQUE static unsigned long phases(int n) {
    GROUP(LOAD, x) GROUP(LOAD, y)
    unsigned long last = n;
    for (int round = 0; round < n % 4; round++) {
        for (int i = 0; i < n; i++) { GROUP(STIR, x) if (last % 11 == 0) goto second; }
        for (int i = 0; i < n; i++) { GROUP(READ, x) if (last % 13 == 0) break; }
    second:
        for (int i = 0; i < n; i++) { GROUP(STIR, y) if (last % 17 == 0) return last; }
        for (int i = 0; i < n; i++) last += note(last);
    }
    GROUP(READ, x) GROUP(READ, y)
    return last;
}

// The paths without a frame end by themselves, in a tail call, and after joining one that has it.
OPAQUE static unsigned long wrapped(unsigned long a, unsigned long b, double scale) {
    switch (a % 8) {
    case 0: return b;
    case 1: return note(b);
    case 2: case 4: a += note(a) + note(b), b ^= note(a), scale += a; break;
    case 3: b++; break;
    case 5: a--; break;
    case 6: scale = -scale; break;
    }
    return (a << 3 ^ b) + (long)(scale * 4);
}

int main(void) {
    for (int n = 0; n < 40; n++) mix(phases(n));
    show_digest("phases");
    for (int n = 0; n < 40; n++) mix(wrapped(n, n * n, n / 4.0));
    show_digest("wrapped");
}
