// flags: -O2
// Functions so large that their graph is renumbered, that no code of theirs is copied, and that they are not optimised
// at all, against the same steps in a loop.
#define FOUR(x) x x x x
#define TIMES_256(x) FOUR(FOUR(FOUR(FOUR(x))))
#define STEP                                                                                                           \
    if (x & 4)                                                                                                         \
        for (int i = 0; i < count; i++) cells[i] += x;                                                                 \
    x = x * 5 + cells[x % 8];

static unsigned by_loop(int steps, unsigned x, unsigned *cells, int count) {
    while (steps--) { STEP }
    return x;
}

__attribute__((noinline)) static unsigned large(unsigned x, unsigned *cells, int count) {
    static void *const next[] = {&&again, &&done};
    int rounds = 0;
again:
    TIMES_256(STEP)
    goto *next[++rounds == 3];
done:
    return x;
}

__attribute__((noinline)) static unsigned huge(unsigned x, unsigned *cells, int count) {
    TIMES_256(FOUR(FOUR(STEP STEP)))
    return x;
}

static unsigned called_once(unsigned x) { return x + 1; }

static unsigned too_large(unsigned x, unsigned *cells, int count) {
    TIMES_256(FOUR(FOUR(STEP STEP STEP)))
    return called_once(x);
}

volatile int count = 7;

int main(void) {
    unsigned ours[8] = {1, 2, 3}, theirs[8] = {1, 2, 3};
    if (large(9, ours, count) != by_loop(3 * 256, 9, theirs, count)) return 1;
    if (too_large(5, ours, count) != by_loop(48 * 256, 5, theirs, count) + 1) return 2;
    return huge(3, ours, count) != by_loop(32 * 256, 3, theirs, count);
}
