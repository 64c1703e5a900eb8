/* Integer operations that mcc does inline, but that GCC and Clang call under some options. */
#include <stdlib.h>

#include "soft_float.h"

uint128 __multi3(uint128 a, uint128 b) {
    return a * b;
}

uint128 __ashlti3(uint128 value, int count) {
    return value << count;
}

uint128 __lshrti3(uint128 value, int count) {
    return value >> count;
}

__int128 __ashrti3(__int128 value, int count) {
    return value >> count;
}

int __popcountdi2(unsigned long value) {
    return __builtin_popcountl(value);
}

int __popcountti2(uint128 value) {
    return __builtin_popcountl(value) + __builtin_popcountl(value >> 64);
}

int __paritydi2(unsigned long value) {
    return __builtin_popcountl(value) & 1;
}

int __parityti2(uint128 value) {
    return __popcountti2(value) & 1;
}

int __clzti2(uint128 value) {
    return leading_zeros(value);
}

int __ctzti2(uint128 value) {
    return 127 - leading_zeros(value & -value);
}

int __ffsti2(uint128 value) {
    return value ? __ctzti2(value) + 1 : 0;
}

__int128 __muloti4(__int128 a, __int128 b, int *overflow) {
    /* The signed product's high half must be the sign extension of its low half. */
    __int128 product = (uint128)a * b;
    __int128 high = multiply_high(a, b) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
    *overflow = high != product >> 127;
    return product;
}

/* For -ftrapv. */
#define TRAPPING(name, Integer, check)   \
    Integer name(Integer a, Integer b) { \
        Integer result;                  \
        if (check(a, b, &result))        \
            abort();                     \
        return result;                   \
    }

#define TRAPPING_FAMILY(mode, Integer)                         \
    TRAPPING(__addv##mode##3, Integer, __builtin_add_overflow) \
    TRAPPING(__subv##mode##3, Integer, __builtin_sub_overflow) \
    TRAPPING(__mulv##mode##3, Integer, __builtin_mul_overflow) \
    Integer __negv##mode##2(Integer a) {                       \
        return __subv##mode##3(0, a);                          \
    }                                                          \
    Integer __absv##mode##2(Integer a) {                       \
        return a < 0 ? __negv##mode##2(a) : a;                 \
    }

TRAPPING_FAMILY(si, int)
TRAPPING_FAMILY(di, long)
TRAPPING_FAMILY(ti, __int128)
