// Switches, jumps into and out of anything, and conditions with effects.
#include "../show.h"

static int ranges(unsigned value) {
    switch (value) {
    case 0 ... 2: return 1;
    case 100 ... 255: return 2;
    case 0x7fffffff ... 0x80000001: return 3;
    case 0xfffffffe: return 4;
    }
    return 0;
}

static int wide(__int128 value) {
    switch (value) {
    case -128 ... 1: return 1;
    case (__int128)WIDE(1, 0): return 2;
    default: return 0;
    case 0xffffffffffffffff: return 3;
    }
}

static int duff(int count) {
    int total = 0, rounds = (count + 2) / 3;
    switch (count % 3) {
        int skipped;
    case 0: do { total += 1;
    case 2:      skipped = 10, total += skipped;
    case 1:      total += 100; } while (--rounds > 0);
    }
    return total;
}

static int into_dead_code(int n) {
    goto inside;
    while (n < 10) {
        n *= 2;
        if (0) inside: n += 1;
    }
    return n;
}

static int interpret(const char *program) {
    static void *const table[] = {&&add, &&twice, &&stop};
    static const int offsets[] = {&&add - &&add, &&twice - &&add, &&stop - &&add};
    int value = 0;
    goto *table[*program++ - '0'];
add: value += 3; goto *(&&add + offsets[*program++ - '0']);
twice: value *= 2; goto *table[*program++ - '0'];
stop: return value;
}

#define FIND(limit) ({ __label__ found; int i; for (i = 0;; i++) if (i * i > (limit)) goto found; found: i; })

void never_defined(void);
static inline void never_called(void) { never_defined(); }

int main(void) {
    for (int i = 0; i < COUNT(edges); i++) mix(ranges(edges[i])), mix(wide(edges[i]));
    show_digest("switch");
    SHOW(duff(7) + duff(8) + duff(9));
    SHOW(into_dead_code(2));
    SHOW(interpret("010112"));
    SHOW(FIND(50) + FIND(10));

    int calls = 0, total = 0;
    SHOW(++calls ?: 9);
    SHOW(--calls ?: 9);
    for (int i = 0; i < 9; i++) total += ({ if (i == 2) continue; if (i == 6) break; i; });
    while (calls++ < 3 && ({ total++; 1; })) {}
    do { if (total) continue; total = -1; } while (0);
    SHOW(total * 100 + calls);
    for (int bits = 0; bits < 8; bits++) {
        int a = bits & 1, b = bits & 2, c = bits & 4, chosen = 0;
        if (a ? b : c) mix(1);
        if (!(a || b) || (c && !a)) mix(2); else if (a == 0) mix(3); else mix(4);
        if ((total = b)) chosen = total + 1;
        a && (mix(5), b) && (mix(6), 1);
        mix(chosen), mix((a && b) + (b || c)), mix((total = c) ? total : -a);
    }
    show_digest("conditions");
    SHOW(1 ? total : ({ __label__ here; here: (long)&&here; }));
    if (0) while (total) total = ({ __label__ here; here: &&here != 0; });
    if (0) never_called();
    if (sizeof(int) == 3 && total) never_defined();
}
