// The argument picks a line by its number, which must stop with the message after its `//!`. Others are defined.
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define CASE case __LINE__:

struct pair {
    int first[2];
    int second;
    unsigned bits : 3;
};
struct __attribute__((packed)) tight {
    char tag;
    int words[2];
};
struct tail {
    int count, items[1];
};

int most = INT_MAX, least = INT_MIN, zero, one = 1, *null, table[4][3];
long long_most = LONG_MAX;
__int128 huge = (__int128)1 << 126;
struct pair *no_pair, pair;
_Alignas(8) char bytes[16];
long sink;

// A name that the report must not depend on.
#define dprintf own_dprintf
int dprintf(void) __asm__("dprintf");
int dprintf(void) {
    exit(3);
}

static void defined_behaviour(int length) {
    int values[length], *end = &values[length];
    for (int *next = values; next < end; next++)
        *next = most - length + (int)(end - next);
    signed char small = 127;
    small++;
    struct tight tight = {0}, *packed = &tight;
    packed->words[one] = small;
    struct tail *tail = malloc(sizeof *tail + 3 * sizeof(int));
    tail->items[3] = 1;
    sink = (unsigned)most + most + most + (one << 30) + (least >> 31) + (1u << (30 + one)) + least / one;
    sink = (size_t)&no_pair->second + (size_t)&no_pair->first[1] + (size_t)&*null + (size_t)&table[4];
    sink = most < INT_MAX ? most + 1 : -most;
    sink = zero && one / zero;
    sink = sizeof(*null + 1 / zero) + table[3][2] + (*defined_behaviour != 0) + (long)(huge - 1 + huge);
    printf("%d %d\n", packed->words[1], values[0] == most);
}

int main(int argc, char **argv) {
    int values[argc];
    defined_behaviour(3);
    // clang-format off
    switch (atoi(argv[1])) {
    CASE return most + one; //! signed integer overflow: 2147483647 + 1 cannot be represented in type `int`
    CASE return least - one; //! -2147483648 - 1 cannot be represented
    CASE return long_most * 2; //! 9223372036854775807 * 2 cannot be represented in type `long`
    CASE return huge + huge; //! 0x40000000000000000000000000000000 + 0x40000000000000000000000000000000 cannot
    CASE return most++; //! 2147483647 + 1 cannot
    CASE most *= 3; break; //! 2147483647 * 3 cannot
    CASE return -least; //! -(-2147483648) cannot
    CASE return least / -one; //! -2147483648 / -1 cannot
    CASE return least % -one; //! -2147483648 % -1 cannot
    CASE return 7 / zero; //! division by zero: 7 is divided by 0
    CASE return 7u % zero; //! division by zero
    CASE return one << (31 + one); //! shift exponent 32 is too large for 32-bit type `int`
    CASE return 1u >> (long_most - most); //! shift exponent 9223372034707292160 is too large
    CASE sink >>= -one; break; //! shift exponent -1 is negative
    CASE return -one << 1; //! left shift of negative value -1
    CASE return one << 31; //! left shift of 1 by 31 places cannot be represented in type `int`
    CASE return *null; //! access through a null pointer to `int`
    CASE null[5] = 1; break; //! null pointer
    CASE return no_pair->second; //! null pointer to `struct pair`
    CASE no_pair->first[one]++; break; //! null pointer to `struct pair`
    CASE no_pair->bits = 1; break; //! null pointer
    CASE pair = *no_pair; break; //! null pointer
    CASE return *(int *)(bytes + one); //! for type `int`, which requires 4-byte alignment
    CASE ((long *)(bytes + 4))[zero] = 1; break; //! access to misaligned address 0x
    CASE return table[one + 3][0]; //! index 4 out of bounds for type `int
    CASE return table[0][one + 2]; //! index 3 out of bounds
    CASE pair.first[-one] = 0; break; //! index -1 out of bounds
    CASE return values[argc]; //! which has 2 elements
    CASE return &bytes[16 + one] != 0; //! index 17 out of bounds
    }
}
