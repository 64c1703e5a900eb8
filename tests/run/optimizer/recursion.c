// flags: -O2
// Recursion that becomes a loop, and recursion that must not.
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

OPAQUE static long triangle(long n) { return n ? n + triangle(n - 1) : 5; }
OPAQUE static unsigned mixed(unsigned n) { return n < 2 ? 1 : n % 2 ? 3 * mixed(n - 1) : 2 + mixed(n - 1); }
OPAQUE static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
OPAQUE static int rotate(int a, int b, int c, int n) { return n ? rotate(b, c, a, n - 1) : 100 * a + 10 * b + c; }
OPAQUE static unsigned char wraps(int n) { return n ? 100 + wraps(n - 1) : 0; }
OPAQUE static int doubled(int n) { if (!n) return 1; int half = doubled(n - 1); return half + half; }
OPAQUE static double rounded(int n) { return n ? (n == 3 ? 1e16 : 1) + rounded(n - 1) : 0; }
OPAQUE static int outer_local(int *outer, int n) { int own = n; return n ? outer_local(&own, n - 1) : *outer; }

int main(void) {
    // Far deeper than a stack.
    CHECK(triangle(10000000) == 50000005000005);
    CHECK(mixed(5) == 33 && fibonacci(15) == 610 && rotate(1, 2, 3, 4) == 231 && wraps(3) == 44 && doubled(5) == 32);
    CHECK(rounded(3) == 1e16 + 2 && outer_local(0, 3) == 1);
}
