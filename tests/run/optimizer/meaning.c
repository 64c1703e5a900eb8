// flags: -O2
// flags: -Os
// flags: -O2 -g
// What an optimiser is tempted to break.
#include <fenv.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

OPAQUE static int punned(int *whole, short *half) {
    *whole = 0;
    *half = 5;
    return *whole;
}

// The three variables rotate, which takes a cycle of copies on the loop's edge.
OPAQUE static int rotate(int n) {
    int a = 1, b = 2, c = 3;
    while (n--) {
        int first = a;
        a = b, b = c, c = first;
    }
    return 100 * a + 10 * b + c;
}

// The old value is needed after the new one is made.
OPAQUE static int last_but_one(int n) {
    int now = 0, before;
    do before = now++;
    while (now < n);
    return before;
}

OPAQUE static int guarded_load(const int *p, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        if (p) sum += *p;
    return sum;
}

OPAQUE static int changed_in_loop(int *p, int *q, int n) {
    int sum = *p;
    while (n--) sum += *p, ++*q;
    return sum;
}

static int hidden[2];
OPAQUE static int chosen_object(int which) {
    int local[2] = {1, 2}, *p = which ? local : hidden;
    hidden[which] = 3;
    p[which] = 9;
    return 10 * local[1] + hidden[0];
}

static jmp_buf back;
OPAQUE static void leave(void) { longjmp(back, 1); }
static int jumped(void) {
    volatile int stage = 1;
    if (setjmp(back)) return stage;
    stage = 2;
    leave();
    return 0;
}

OPAQUE static int assembly_writes(void) {
    int cell = 1, *p = &cell;
    __asm__ volatile("str wzr, [%0]" : : "r"(p) : "memory");
    return cell;
}

OPAQUE static int interpret(const char *code) {
    static void *const targets[] = {&&stop, &&add, &&swap};
    int a = 1, b = 10;
    goto *targets[*code++];
add:
    a += b;
    goto *targets[*code++];
swap:
    a ^= b, b ^= a, a ^= b;
    goto *targets[*code++];
stop:
    return 100 * a + b;
}

// Without tail calls this needs more stack than there is.
OPAQUE static int is_odd(unsigned n);
OPAQUE static int is_even(unsigned n) { return n ? is_odd(n - 1) : 1; }
static int (*volatile even_test)(unsigned) = is_even;
OPAQUE static int is_odd(unsigned n) { return n ? even_test(n - 1) : 0; }

// The slots of the two copies may share memory, but not with the caller's.
static inline int fill(int n) {
    char buffer[40];
    memset(buffer, n, (size_t)n);
    return buffer[n - 1];
}
OPAQUE static int nested_slots(int n) {
    char own[40];
    memset(own, 7, (size_t)n);
    return fill(n) + fill(n + 1) + own[n - 1];
}

struct parts { char tag; short small; float real; long big; };
OPAQUE static struct parts relabel(struct parts parts) {
    struct parts copy = parts;
    copy.tag++, copy.real *= 2;
    return copy;
}

OPAQUE static int wraps(unsigned n) { return n + 1 > n; }

OPAQUE static int rounds_both_ways(double a, double b) {
    volatile double up, down;
    fesetround(FE_UPWARD);
    up = a / b;
    fesetround(FE_DOWNWARD);
    down = a / b;
    fesetround(FE_TONEAREST);
    return up > down;
}

// Each of 400 variables is live on 400 edges, which is more than SSA form is allowed.
#define TEN(each, n) each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7) each(n##8) each(n##9)
#define HUNDRED(each, n) TEN(each, n##0) TEN(each, n##1) TEN(each, n##2) TEN(each, n##3) TEN(each, n##4) \
    TEN(each, n##5) TEN(each, n##6) TEN(each, n##7) TEN(each, n##8) TEN(each, n##9)
#define ALL(each) HUNDRED(each, 1) HUNDRED(each, 2) HUNDRED(each, 3) HUNDRED(each, 4)
#define DECLARE(n) int v##n = 0;
#define SET(n) v##n = stop; if (stop == n) goto out;
#define ADD(n) + v##n
OPAQUE static int many_exits(int stop) {
    ALL(DECLARE)
    ALL(SET)
out:
    return ALL(ADD);
}

int main(void) {
    CHECK(rounds_both_ways(1, 3));
    CHECK(many_exits(102) == 3 * 102 && many_exits(498) == 399 * 498 && many_exits(1) == 400);
    int cell = 1;
    CHECK(punned(&cell, (short *)&cell) == 5);
    CHECK(rotate(0) == 123 && rotate(1) == 231 && rotate(5) == 312);
    CHECK(last_but_one(4) == 3);
    CHECK(guarded_load(0, 3) == 0 && guarded_load(&cell, 3) == 15);
    CHECK(changed_in_loop(&cell, &cell, 3) == 5 + 5 + 6 + 7);
    CHECK(chosen_object(0) == 29 && chosen_object(1) == 99);
    CHECK(jumped() == 2);
    CHECK(assembly_writes() == 0);
    CHECK(interpret("\1\2\1") == 2111);
    CHECK(is_even(3000000) && is_odd(3000001));
    CHECK(nested_slots(20) == 48);
    struct parts parts = relabel((struct parts){1, -2, 1.5f, 4});
    CHECK(parts.tag == 2 && parts.small == -2 && parts.real == 3 && parts.big == 4);
    CHECK(wraps(1) && !wraps(-1u));
}
