// flags: -O2
// flags: -Os
// An address that is computed from an object's need not lie in that object.
#include <stdint.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

volatile int zero;

static const char digits[] = "0123456789";
char line[16] = "xxxxxxxx";
int one, other;

OPAQUE static int indexed_by_distance(char *counts, const char *digit, char *same) {
    int before = counts[digits + 10 - digit];
    *same = 7;
    return before + counts[digits + 10 - digit];
}

OPAQUE static int terminated(char *out, unsigned number) {
    char buffer[12], *end = buffer + sizeof buffer, *start = end;
    do *--start = '0' + number % 10;
    while (number /= 10);
    line[3] = '!';
    out[end - start] = 0;
    return line[3] + *start - '1';
}

static uintptr_t as_integer(int *pointer) { return (uintptr_t)pointer; }

OPAQUE static int relocated(uintptr_t distance) {
    other = 1;
    *(int *)(as_integer(&one) + distance) = 2;
    return other;
}

static const uintptr_t stored = (uintptr_t)&one;

OPAQUE static int from_data(uintptr_t distance) {
    other = 1;
    *(int *)(stored + 8 + distance - 8) = 2;
    return other;
}

OPAQUE static int punned(uintptr_t distance) {
    union { int *pointer; uintptr_t integer; } address = {&one};
    address.integer += distance, other = 1, *address.pointer = 2;
    return other;
}

OPAQUE static int address_as_index(char *first, char *second) {
    first[(uintptr_t)&one] = 1, second[(uintptr_t)&other] = 2;
    return first[(uintptr_t)&one];
}

// Counting back from an array's end still reaches the array.
OPAQUE static int from_the_end(long back, int index) {
    char bytes[8];
    bytes[index] = 1, bytes[5] = 2;
    (bytes + 8)[-back] = 3;
    return bytes[5] + bytes[index];
}

int main(void) {
    char counts[11] = {0};
    CHECK(indexed_by_distance(counts, digits + 8 + zero, counts + 2) == 7);
    CHECK(terminated(line, 123) == 0);
    uintptr_t distance = (uintptr_t)&other - (uintptr_t)&one + zero;
    CHECK(relocated(distance) == 2 && from_data(distance) == 2 && punned(distance) == 2);
    CHECK(address_as_index((char *)((uintptr_t)line - (uintptr_t)&one), (char *)((uintptr_t)line - (uintptr_t)&other)) == 2);
    CHECK(from_the_end(3 + zero, zero) == 4);
}
