/* Constants kept for a loop are there however it is entered, and a frame made for one call keeps what is live. */
// flags:
// flags: -mbranch-protection=standard
#include "check.h"

static const uint32_t table[4] = {3, 5, 7, 11};
static uint64_t total;

#define BODY(i) (total = total * 0x100000001b3 + table[(i) & 3] * 56 + (uint64_t)(scale *= 1.25), total ^= 0x1234567)

static void plain(int n, double scale) {
    for (int i = 0; i < n; i++) BODY(i);
    do BODY(n);
    while (--n > 0);
}

static void with_calls(int n, double scale) {
    while (scramble(), n--) BODY(n);
}

static void entered_twice(int n, double scale) {
    scramble();
    if (n & 1) goto inside;
    scramble();
    for (; n > 0; n--) {
        BODY(n);
    inside:
        BODY(n + 1);
    }
}

static double rarely_calls(long a, double b, const long *p) {
    if (__builtin_expect(a == 2, 0)) scramble();
    return a + b + *p;
}

static long copies_parameter(const void *opaque, long n) {
    const long *typed = opaque;
    long kept = n;
    while (n--) scramble();
    return *typed + *(const long *)opaque + kept;
}

int main(void) {
    for (int n = 0; n < 6; n++) {
        plain(n, 1.1), with_calls(n, 2.2), entered_twice(n, 3.3);
        mix(total);
        CHECK(rarely_calls(n, 0.5, &(long){7}) == n + 7.5);
        CHECK(copies_parameter(&(long){7}, n) == 14 + n);
    }
    report("invariants");
}
