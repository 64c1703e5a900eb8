// flags:
// flags: -fexceptions
// Cleanups run innermost first on every way out, after the returned value is fixed.
#include "../show.h"

struct pair { long first, second; };
static void note(int *value) { printf(" %d", *value), *value = -1; }
static void spoil(struct pair *pair) { pair->first = 0; }
#define NOTED(name, value) int name __attribute__((cleanup(note))) = value

static int leave(int how) {
    NOTED(outer, 1);
    for (NOTED(i, 10); i < 12; i++) {
        NOTED(inner, 2);
        if (how == 0) continue;
        if (how == 1) break;
        if (how == 2) goto done;
        if (how == 3) return inner;
    }
done:
    return outer;
}

static struct pair pair(void) {
    struct pair result __attribute__((cleanup(spoil))) = {3, 4};
    return result;
}

static inline __attribute__((always_inline)) int inlined(int early) {
    NOTED(value, 7);
    if (early) return value + 1;
    return value;
}

int main(void) {
    for (int how = 0; how < 5; how++) printf(" -> %d\n", leave(how));
    SHOW(pair().first);
    SHOW(({ NOTED(value, 5); value; }));
    SHOW(inlined(0));
    SHOW(inlined(edges[1]));
    int round = 0;
again:;
    NOTED(repeated, round);
    if (++round < 3) goto again;
}
