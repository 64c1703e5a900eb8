/* Every shape of `switch`, and values that stay live through jumps of every kind. */
// flags:
// flags: -mbranch-protection=standard
#include <setjmp.h>

#include "check.h"

#define SWITCH(name, type, cases)    \
    static int name(type value) {    \
        switch (value) { cases }     \
        return -1;                   \
    }
#define ON(value) case value: return __COUNTER__;
#define TEN(base) ON(base) ON(base + 1) ON(base + 2) ON(base + 4) ON(base + 5) ON(base + 7) ON(base + 9)

SWITCH(few, int, ON(0) ON(-7) ON(0x12345))
SWITCH(dense, int, TEN(1) ON(20 ... 31))
SWITCH(negative, int, TEN(-8))
SWITCH(clusters, long, TEN(-130) TEN(250) TEN(0xfffffffc) ON(INT64_MIN) ON(INT64_MAX) ON(4096 ... 0x8000))
SWITCH(extremes, unsigned, TEN(0x7ffffffb) TEN(0xfffffff6) ON(0))
SWITCH(wide, long, ON(INT64_MIN ... -2) ON(2 ... INT64_MAX))
SWITCH(bits, int, case 1: case 7: case 30 ... 33: case 63: return 1;)
SWITCH(high_bits, long, case 100: case 101: case 127: case 128: case 163: return 1;)

static long irreducible(long n, long a) {
    long b = 5, c = n * 3;
    if (n & 1) goto second;
first:
    a += b;
    scramble();
second:
    {
        long local = a ^ c;
    again:
        b += local--;
        if (local & 3) goto again;
    }
    if (--n > 0) goto first;
    return a + b + c;
}

static long interpret(const unsigned char *code) {
    static const void *const operations[] = {&&add, &&twice, &&call, &&repeat, &&stop};
    const unsigned char *start = code;
    long sum = 1, step = 3, rounds = 4;
    goto *operations[*code++];
add:
    sum += step++;
    goto *operations[*code++];
twice:
    { long old = sum; sum += old; }
    goto *operations[*code++];
call:
    scramble();
    goto *operations[*code++];
repeat:
    if (--rounds) code = start;
    goto *operations[*code++];
stop:
    return sum + step;
}

/* The first pass through the loop enters with `carried` unset. */
static long carried_around(int n) {
    long carried, total = 0;
    for (int i = 0; i < n; i++) {
        long other = i * 1000;
        if (i) total += carried + other;
        carried = i + 1;
    }
    return total;
}

static jmp_buf back;

static long returns_twice(long kept) {
    volatile int visits = 0;
    long doubled = 2 * kept;
    if (setjmp(back) < 3) {
        scramble();
        longjmp(back, ++visits);
    }
    return kept + doubled + visits;
}

int main(void) {
    for (size_t i = 0; i < COUNT(edges); i++)
        for (uint64_t value = edges[i] - 40; value != edges[i] + 40; value++) {
            mix(few(value)), mix(dense(value)), mix(negative(value)), mix(clusters(value));
            mix(extremes(value)), mix(wide(value)), mix(bits(value)), mix(high_bits(value));
        }
    report("switches");
    printf("%ld %ld\n", irreducible(6, 1), irreducible(7, 1));
    printf("%ld %ld %ld\n", interpret((const unsigned char[]){0, 1, 2, 0, 3, 4}), carried_around(5), returns_twice(11));
}
