// flags:
// flags: -fexceptions
// Jumps past many cleanups share them, and still run each once, in order, on the way to the right place.
#include "../show.h"

struct pair { long first, second; };
struct large { long parts[5]; };
static void note(int *value) { printf(" %d", *value), *value = -1; }
#define NOTED(name, value) int name __attribute__((cleanup(note))) = value
#define FIVE(name, base) NOTED(name##0, base); NOTED(name##1, base + 1); NOTED(name##2, base + 2); \
                         NOTED(name##3, base + 3); NOTED(name##4, base + 4)
#define TEN(name, base) FIVE(name##a, base); FIVE(name##b, base + 5)

static int leave(int how) {
    int rounds = 0;
    TEN(outer, 10);
again:;
    TEN(middle, 20);
    if (how == 0) return middlea1;
    for (int i = 0; i < 2; i++) {
        char room[how + 1];
        NOTED(first, sizeof room);
        if (how == 1) break;
        TEN(inner, 30);
        if (how == 2) continue;
        if (how == 3) break;
        NOTED(last, 40);
        if (how == 4) goto done;
        if (how == 5 && !rounds++) goto again;
        if (how == 6) return last + ({ TEN(value, 50); if (i) return 0; valueb4; });
        if (how == 7) ({ TEN(value, 50); if (i) return 7; });
    }
    printf(" after");
done:
    return outera3;
}

#define RETURNS(qualifiers, type, name, early, late) \
    static qualifiers type name(int is_early) { TEN(v, 10); if (is_early) return early; NOTED(w, 20); return late; }
#define INLINED inline __attribute__((always_inline))
RETURNS(, void, nothing, , )
RETURNS(, double, real, va1 / 2.0, w / 8.0)
RETURNS(, __int128, wide, (__int128)va1 << 64, (__int128)w << 64)
RETURNS(, struct pair, pair, ((struct pair){va1, va2}), ((struct pair){w, vb0}))
RETURNS(, struct large, large, ((struct large){{[4] = va1}}), ((struct large){{[4] = w}}))
RETURNS(INLINED, int, inlined, va1, w)
RETURNS(INLINED, struct pair, inlined_pair, ((struct pair){va1, va2}), ((struct pair){w, vb0}))

int main(void) {
    for (int how = 0; how < 9; how++) printf(" = %d\n", leave(how));
    for (int is_early = 0; is_early < 2; is_early++) {
        nothing(is_early);
        printf(" = %g\n", real(is_early));
        printf(" = %d\n", (int)(wide(is_early) >> 64));
        printf(" = %ld\n", pair(is_early).second);
        printf(" = %ld\n", large(is_early).parts[4]);
        printf(" = %d\n", inlined(is_early));
        printf(" = %ld\n", inlined_pair(is_early).second);
    }
}
