// Values that change, move or vanish in the middle of an expression.
#include <stdarg.h>
#include "../show.h"

struct empty {};
struct text { char letters[12]; };
struct three { char a, b, c; };
static struct text named(void) { return (struct text){"temporary"}; }
static struct empty nothing(struct empty e) { return e; }
static struct three shifted(struct three t) { return (struct three){t.b, t.c, t.a}; }
static int global;
static int bump(void) { return global += 10; }
static void returns_void(int n) { return n ? (void)bump() : (void)0; }

static float old_style(a, b, c) char a; float b; short c; { return a + b + c; }
static long over_aligned(struct text text __attribute__((unused)), volatile int changed, const __int128 wide) {
    changed++;
    return changed + (wide >> 64);
}

static struct three second_of(int count, ...) {
    va_list list;
    va_start(list, count);
    struct three first = va_arg(list, struct three), second = va_arg(list, struct three);
    va_end(list);
    return count ? second : first;
}

int main(void) {
    int x = edges[3], y = 1;
    SHOW(({ x; }) + ({ int inner = x * 2; inner; }));
    SHOW(named().letters[x]);
    SHOW(({ struct text t = named(); t.letters[0]++; t; }).letters[0]);
    struct empty e = nothing((struct empty){});
    e = x ? e : nothing(e);
    struct { struct three t; char guard; } s = {{1, 2, 3}, 4};
    s.t = shifted(s.t);
    SHOW(s.t.a * 100 + s.t.c * 10 + s.guard);
    SHOW(second_of(1, s.t, shifted(s.t)).a);
    global += bump();
    returns_void(x);
    SHOW(global);
    SHOW_REAL(old_style(257, 1.5, 65537));
    SHOW(over_aligned(named(), x, WIDE(5, 0)));

    unsigned __int128 wide = WIDE(1, 2);
    wide = wide << 64 | wide >> 64;
    SHOW(wide >> 64), SHOW(wide);
    wide <<= 64;
    SHOW(wide >> 64);
    long z = -1;
    SHOW((unsigned)z + 0ul);
    SHOW((int)(z << 32) ? 1 : 2);
    SHOW((char)(x + 249) ? 1 : 2);
    SHOW((y = x, x = 3, y));
    _Bool flag = 0;
    SHOW(flag--), SHOW(flag), SHOW(flag += 2), SHOW(flag ^= 1);
    void *bytes = &s;
    SHOW((bytes + 3) - (void *)&s);
    struct three many[9];
    SHOW(&many[x] - &many[y]);
    SHOW((int){4}++ + *&(int){5});
    int negative = 0 - x;
    for (int round = 0; round < 2; round++) {
        int fixed = 6, chosen = round ? 1 : 2;
        negative += fixed * chosen;
    }
    SHOW(negative);
}
