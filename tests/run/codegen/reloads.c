/* A load or an address is reused only where nothing can have changed it. */
#include "check.h"

union cell {
    uint64_t whole;
    uint32_t words[2];
    int8_t signed_byte;
    uint8_t bytes[8];
    double number;
};
struct row { long a, b, c; };

static long global = 1;
static void bump(void) { global += 10; }

static long through_alias(long *p, long *q) {
    long before = *p;
    *q = 5;
    return before * 100 + *p;
}

static long through_variable(long *p, long *q) {
    long sum = *p;
    p = q;
    sum = sum * 10 + *p;
    *p = sum;
    sum = 0;
    return *p + sum;
}

static long by_index(struct row *rows, int i, int j) {
    long sum = rows[i].b;
    rows[j].b += 100;
    sum += rows[i].b + rows[i].c;
    i++;
    sum += rows[i].c;
    rows[i].a = sum;
    return rows[i].a + rows[i - 1].c;
}

int main(void) {
    long one = 1, two = 2;
    CHECK(through_alias(&one, &two) == 101 && through_alias(&one, &one) == 105);
    one = 1, two = 2;
    CHECK(through_variable(&one, &two) == 12);
    struct row rows[] = {{1, 2, 3}, {4, 5, 6}};
    CHECK(by_index(rows, 0, 0) == 2 + 102 + 3 + 6 + 3);

    union cell storage, *cell = &storage;
    cell->whole = edges[COUNT(edges) - 1];
    long signs = cell->signed_byte + cell->bytes[0] + (long)(int32_t)cell->words[0] + cell->words[0];
    CHECK(signs == -1 + 255 - 1 + 0xffffffffL);
    cell->bytes[7] = 0;
    CHECK(cell->whole == 0x00ffffffffffffff);
    cell->number = 1;
    CHECK(cell->whole == 0x3ff0000000000000);
    cell->words[0] = (uint32_t)edges[COUNT(edges) - 2];
    CHECK(cell->words[0] == 0xfffffffe && cell->whole == 0x3ff00000fffffffe);

    long seen = global;
    bump();
    seen += global;
    __asm__ volatile("str xzr, [%0]" : : "r"(&global) : "memory");
    CHECK(seen == 12 && global == 0);
}
