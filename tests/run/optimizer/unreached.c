// flags: -O2
// flags: -Os
// What the optimiser may not assume: of code that runs on only some paths or several times, and of sums that wrap.
#include <limits.h>
#include <sys/mman.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

volatile int zero;

// The inner cycle has two entries, so it is no loop of its own.
OPAQUE static void count_twice(int *count, int n, int limit) {
    do {
        int step = 0;
        if (n & limit) goto advance;
    add:
        *count += 1;
        if (step >= limit) continue;
    advance:
        step = step * 3 + 1;
        goto add;
    } while (--n);
}

OPAQUE static int guarded_sum(char *middle, int i, int *next) {
    *next = i != INT_MAX ? i + 1 : 0;
    return middle[(int)((unsigned)i + 1)];
}

OPAQUE static int unevaluated_sum(char *middle, int i, int *is_constant) {
    *is_constant = __builtin_constant_p(i + 1);
    return middle[(int)((unsigned)i + 1)];
}

_Atomic int atomic = INT_MAX;
int plain = INT_MAX;

OPAQUE static int incremented(char *middle) { return middle[++atomic]; }
OPAQUE static int fetched(char *middle) { return middle[__atomic_add_fetch(&plain, 1, __ATOMIC_RELAXED)]; }

OPAQUE static int checked(char *middle, int i) {
    __builtin_add_overflow(i, 1, &i);
    return middle[i];
}

OPAQUE static long never_read(int n, int first, const char *bytes, long offset) {
    long sum = 0;
    for (int i = 0; i < n; i += 2) {
        sum += 3;
        if (__builtin_expect(zero, 1)) sum += bytes[offset + 7L * (i + first)];
    }
    return sum;
}

int main(void) {
    int count = 0;
    count_twice(&count, 4, 5 + zero);
    CHECK(count == 13);

    char *start = mmap(0, (1L << 32) + 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    CHECK(start != MAP_FAILED);
    char *middle = start + (1L << 31);
    middle[INT_MIN] = 1, middle[1L << 31] = 2;
    CHECK(guarded_sum(middle, INT_MAX - zero, &count) == 1);
    CHECK(unevaluated_sum(middle, INT_MAX - zero, &count) == 1);
    CHECK(incremented(middle) == 1 && fetched(middle) == 1 && checked(middle, INT_MAX - zero) == 1);

    CHECK(never_read(100, zero, 0, LONG_MAX - 100 - zero) == 150);
}
