/* Arithmetic and comparison of long double. */
#include "soft_float.h"

#define INFINITY_BITS ((uint128)0x7fff << 112)
#define QUIET_NAN_BITS (INFINITY_BITS | (uint128)1 << 111)

static long double invalid_operation(void) {
    raise_exceptions(FE_INVALID);
    return quad_from_bits(QUIET_NAN_BITS);
}

/* Chooses as the hardware does: a signalling NaN before a quiet one, then the first operand. */
static long double propagate_nan(long double x, long double y) {
    struct number a = unpack_quad(x), b = unpack_quad(y);
    bool b_outranks = b.kind == NOT_A_NUMBER && (a.significand & ~b.significand & QUIET_BIT);
    return pack_quad(a.kind != NOT_A_NUMBER || b_outranks ? b : a);
}

static long double add(long double x, long double y, bool subtract) {
    uint128 first = quad_bits(x), second = quad_bits(y) ^ (uint128)subtract << 127;
    bool is_ordered = (first & ~TOP_BIT) >= (second & ~TOP_BIT);
    struct number large = unpack_quad(quad_from_bits(is_ordered ? first : second));
    if (large.kind == NOT_A_NUMBER)
        return propagate_nan(x, y);

    struct number small = unpack_quad(quad_from_bits(is_ordered ? second : first));
    bool opposed = large.negative != small.negative;
    if (large.kind == FINITE && small.kind == FINITE) {
        /* One bit of headroom takes the carry. */
        large.exponent++;
        uint128 aligned = shift_sticky(small.significand, large.exponent - small.exponent);
        large.significand = (large.significand >> 1) + (opposed ? -aligned : aligned);
        if (!large.significand)
            large.kind = ZERO;
    } else if (small.kind == INFINITE && opposed) {
        return invalid_operation();
    }
    if (large.kind == ZERO && opposed)
        large.negative = rounding_mode() == FE_DOWNWARD;
    return pack_quad(large);
}

long double __addtf3(long double x, long double y) {
    return add(x, y, false);
}

long double __subtf3(long double x, long double y) {
    return add(x, y, true);
}

long double __negtf2(long double x) {
    return quad_from_bits(quad_bits(x) ^ TOP_BIT);
}

long double __multf3(long double x, long double y) {
    struct number a = unpack_quad(x), b = unpack_quad(y);
    if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER)
        return propagate_nan(x, y);

    a.negative ^= b.negative;
    if (a.kind == FINITE && b.kind == FINITE) {
        a.significand = multiply_high(a.significand, b.significand) | (a.significand * b.significand != 0);
        a.exponent += b.exponent + 1;
    } else if (a.kind == FINITE) {
        a.kind = b.kind;
    } else if (b.kind != FINITE && b.kind != a.kind) {
        return invalid_operation();
    }
    return pack_quad(a);
}

long double __divtf3(long double x, long double y) {
    struct number a = unpack_quad(x), b = unpack_quad(y);
    if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER)
        return propagate_nan(x, y);

    a.negative ^= b.negative;
    if (a.kind == FINITE && b.kind == FINITE) {
        uint128 remainder = a.significand >> 1;
        unsigned long high = __mcc_divide_step(&remainder, b.significand);
        unsigned long low = __mcc_divide_step(&remainder, b.significand);
        a.significand = (uint128)high << 64 | low | (remainder != 0);
        a.exponent -= b.exponent;
    } else if (a.kind == b.kind) {
        return invalid_operation();
    } else if (a.kind == FINITE) {
        a.kind = b.kind == ZERO ? INFINITE : ZERO;
        if (b.kind == ZERO)
            raise_exceptions(FE_DIVBYZERO);
    }
    return pack_quad(a);
}

enum { UNORDERED = 2 };

INLINE bool is_signalling(uint128 magnitude) {
    return magnitude > INFINITY_BITS && magnitude < QUIET_NAN_BITS;
}

/* -1, 0, 1 or UNORDERED. An ordering comparison objects to any NaN, a quiet one only to a signalling NaN. */
static int compare(long double x, long double y, bool quiet) {
    uint128 a = quad_bits(x), b = quad_bits(y);
    uint128 a_size = a & ~TOP_BIT, b_size = b & ~TOP_BIT;
    if (a_size > INFINITY_BITS || b_size > INFINITY_BITS) {
        if (!quiet || is_signalling(a_size) || is_signalling(b_size))
            raise_exceptions(FE_INVALID);
        return UNORDERED;
    }
    __int128 left = a >> 127 ? -a_size : a_size, right = b >> 127 ? -b_size : b_size;
    return (left > right) - (left < right);
}

/* Each result is compared with zero by the operator in the routine's name. */

int __eqtf2(long double x, long double y) {
    return compare(x, y, true) != 0;
}

int __netf2(long double x, long double y) {
    return __eqtf2(x, y);
}

int __lttf2(long double x, long double y) {
    return compare(x, y, false);
}

int __letf2(long double x, long double y) {
    return compare(x, y, false);
}

int __gttf2(long double x, long double y) {
    return -compare(y, x, false);
}

int __getf2(long double x, long double y) {
    return -compare(y, x, false);
}

int __unordtf2(long double x, long double y) {
    return compare(x, y, true) == UNORDERED;
}
