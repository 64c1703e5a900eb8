// flags: -O2
// flags: -O2 -fwrapv
// Counters that become pointers, loops that are written out, and loads that are carried between iterations.
#include <limits.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

struct record { int key; char rest[20]; };
static struct record records[8];
static int numbers[40];

OPAQUE static int upwards(int from, int to) {
    int sum = 0;
    for (int i = from; i <= to; i += 2) sum += records[i].key;
    return sum;
}

OPAQUE static int downwards(const int *p, int from, int to) {
    int digits = 0;
    for (int i = from; i > to; i--) digits = 10 * digits + p[i];
    return digits;
}

OPAQUE static int at_least_once(const int *p, int i, int n) {
    int sum = 0;
    do sum += p[i];
    while (++i < n);
    return sum;
}

OPAQUE static int leaves_early(const int *p, int n) {
    for (int i = 0; i < n; i++)
        if (p[i] == 5) return 1;
    return 0;
}

OPAQUE static int column(const int *p, int x, int rows) {
    int sum = 0;
    for (int y = 0; y < rows; y++) sum += p[y * 5 + x];
    return sum;
}

// The index wraps in unsigned arithmetic.
OPAQUE static long wrapping(const char *p, int i, int n) {
    long sum = 0;
    for (; n--; i = (int)(i + 1u)) sum += &p[i] - p;
    return sum;
}

OPAQUE static int written_out(int a, int b) {
    for (int i = 7; i != 1; i -= 2) {
        int old = a;
        a = b + i, b = old;
    }
    for (unsigned i = 0; i < 2; i++) a *= 2;
    return 100 * a + b;
}

OPAQUE static int carried(int *total, const int *p, int n) {
    for (int i = 0; i < n; i++) *total += p[i];
    return *total;
}

OPAQUE static int signs(signed char *p) {
    int sum = 0;
    while (*(unsigned char *)p) sum += *p++;
    return sum;
}

int main(void) {
    for (int i = 0; i < 40; i++) numbers[i] = i, records[i % 8].key = i % 8;
    CHECK(upwards(1, 7) == 16 && upwards(2, 5) == 6 && upwards(3, 2) == 0);
    CHECK(downwards(numbers + 4, 1, -3) == 5432);
    CHECK(at_least_once(numbers, 3, INT_MIN) == 3 && at_least_once(numbers, 3, 6) == 12);
    CHECK(leaves_early(numbers, INT_MAX) && !leaves_early(numbers, 5));
    CHECK(column(numbers, 2, 4) == 38);
    CHECK(wrapping("", INT_MAX, 2) == -1);
    CHECK(written_out(1, 2) == 4806);
    CHECK(signs((signed char[]){-3, 1, 0}) == -2);
    CHECK(carried(&numbers[2], numbers, 4) == 9);
}
