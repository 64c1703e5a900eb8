// flags: -O2
// flags: -Os
// Locals of different blocks share memory, so one's contents are gone once the other has lived.
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

volatile int zero;

static int first_table(int index, int second) { int table[2] = {1, second}; return table[index]; }
static int other_table(int index, int second) { int table[2] = {20, second}; return table[index]; }

OPAQUE static int inlined(int index) {
    int sum = 0;
    for (int i = 0; i < 3; i++) sum += first_table(index, i) + other_table(index, i);
    return sum;
}

OPAQUE static int in_blocks(int index) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        { int a[100]; a[0] = 1, a[1] = i, sum += a[index]; }
        { int b[100]; b[0] = 20, b[1] = i, sum += b[index]; }
    }
    return sum;
}

// The repeated store goes through a pointer that may or may not lead to a local.
OPAQUE static int through_pointer(int index, int *elsewhere) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        { int a[100], *p = elsewhere ? elsewhere : a; *p = 1, sum += p[index]; }
        { int b[100]; b[index] = 20, b[1] = i, sum += b[index / 2]; }
    }
    return sum;
}

OPAQUE static int first(int *elements) { return *elements; }

// The store to `a` is the same in each iteration but for its value, and must not wait for the loop's end.
OPAQUE static int put_off(int last, int mask) {
    for (int i = 0;; i++) {
        int low_bits;
        { int a[100]; a[0] = i, low_bits = (long)a & 3; }
        { int b[100]; b[low_bits + (i & mask)] = 1000 + i; if (i >= last) return first(b); }
    }
}

int main(void) {
    CHECK(inlined(zero) == 63);
    CHECK(in_blocks(zero) == 63);
    CHECK(through_pointer(zero, zero ? &(int){0} : 0) == 63);
    CHECK(put_off(5, zero) == 1005);
}
