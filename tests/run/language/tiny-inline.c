// Tiny `static inline` functions are inlined without `-O`, and must still behave as calls do.
#include <stdio.h>

struct pair { long first, second; };
struct big { long values[4]; };

static int global = 1;

static inline int twice(int value) { return value + value; }
static inline int changes_own(int value) { value++; return value; }
static inline int changes_global(int value) { global = 10; return value; }
static inline int counts(void) { static int count; return ++count; }
static inline int sign(int value) { if (value < 0) return -1; return value > 0; }
static inline unsigned char narrows(int value) { return value; }
static inline struct pair swapped(struct pair pair) { return (struct pair){pair.second, pair.first}; }
static inline struct big reversed(const struct big *big) {
    return (struct big){{big->values[3], big->values[2]}};
}
static inline int factorial(int n) { return n ? n * factorial(n - 1) : 1; }
static inline int through_pointer(int value, int *pointer) { *pointer = 0; return value; }

#define LEVEL(outer, inner) static inline int outer(int x) { return inner(x) + inner(x + 1); }
LEVEL(a1, twice) LEVEL(a2, a1) LEVEL(a3, a2) LEVEL(a4, a3) LEVEL(a5, a4) LEVEL(a6, a5) LEVEL(a7, a6) LEVEL(a8, a7)

int main(void) {
    int n = 3, taken = 7;
    int doubled = twice(n++), own = changes_own(n), before = changes_global(global);
    printf("%d %d %d %d %d\n", doubled, own, n, before, through_pointer(taken, &taken));
    int (*by_pointer)(void) = counts;
    counts();
    by_pointer();
    printf("%d %d %d %d\n", counts(), sign(-n), sign(n), narrows(n + 256));
    struct pair pair = {1, 2};
    struct big big = {{1, 2, 3, 4}};
    pair = swapped(pair);
    big = reversed(&big);
    printf("%ld %ld %ld %ld %ld\n", pair.first, pair.second, big.values[0], big.values[1], big.values[3]);
    printf("%d %d\n", factorial(5), a8(1));
}
