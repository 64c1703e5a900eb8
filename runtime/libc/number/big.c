/* The operations of big.h. */
#include "big.h"

const struct float_format __binary32 = {23, 8, 113};
const struct float_format __binary64 = {52, 11, 768};
const struct float_format __binary128 = {112, 15, 11564};

enum { FIVES_PER_LIMB = 13 };
static const uint32_t powers_of_five[FIVES_PER_LIMB + 1] = {
    1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125,
};

void __big_multiply_add(struct big *big, uint32_t factor, uint32_t addend) {
    uint32_t *limb = big->limbs, *end = limb + big->length;
    uint64_t carry = addend, wide_factor = factor;
    for (; limb != end; limb++) {
        carry += *limb * wide_factor;
        *limb = (uint32_t)carry;
        carry >>= LIMB_BITS;
    }
    if (carry) {
        *end = (uint32_t)carry;
        big->length++;
    }
}

/* The divisor fits a limb. Returns the remainder. */
uint32_t __big_divide(struct big *big, uint64_t divisor) {
    uint32_t *first = big->limbs, *limb = first + big->length;
    uint64_t remainder = 0;
    while (limb != first) {
        remainder = *--limb | remainder << LIMB_BITS;
        uint64_t quotient = remainder / divisor;
        *limb = (uint32_t)quotient;
        remainder -= quotient * divisor;
    }
    if (big->length && !first[big->length - 1])
        big->length--;
    return (uint32_t)remainder;
}

static void shift_left(struct big *big, size_t bits) {
    size_t whole = bits / LIMB_BITS, length = big->length;
    __big_multiply_add(big, 1U << bits % LIMB_BITS, 0);
    if (whole && length) {
        memmove(big->limbs + whole, big->limbs, big->length * sizeof(uint32_t));
        memset(big->limbs, 0, whole * sizeof(uint32_t));
        big->length += whole;
    }
}

/* Returns whether a one was shifted out. */
static bool shift_right(struct big *big, size_t bits) {
    uint32_t *to = big->limbs, *from = to, *end = to + big->length, lost = 0;
    for (uint32_t *kept = from + LESSER(bits / LIMB_BITS, big->length); from != kept; from++)
        lost |= *from;
    if (from != end) {
        bits %= LIMB_BITS;
        uint64_t low = *from++;
        lost |= low & ((1U << bits) - 1);
        for (; from != end; low = *from++)
            *to++ = (uint32_t)((low | (uint64_t)*from << LIMB_BITS) >> bits);
        if (low >> bits)
            *to++ = (uint32_t)(low >> bits);
    }
    big->length = to - big->limbs;
    return lost;
}

/* Multiplies by 5^fives * 2^twos, rounding down. Returns whether that was inexact. */
bool __big_scale(struct big *big, long fives, long twos) {
    uint32_t lost = 0;
    while (fives > 0) {
        long step = LESSER(fives, FIVES_PER_LIMB);
        __big_multiply_add(big, powers_of_five[step], 0);
        fives -= step;
    }
    if (twos > 0)
        shift_left(big, twos);
    else if (twos < 0)
        lost = shift_right(big, -twos);
    while (fives < 0) {
        long step = LESSER(-fives, FIVES_PER_LIMB);
        lost |= __big_divide(big, powers_of_five[step]);
        fives += step;
    }
    return lost;
}

bool __rounds_up(bool negative, bool odd, bool half, bool rest) {
    enum { TO_NEAREST, UPWARD, DOWNWARD }; /* FPCR.RMode */
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    unsigned mode = control >> 22 & 3;
    if (mode == TO_NEAREST)
        return half & (rest | odd);
    return mode == (negative ? DOWNWARD : UPWARD) && (half | rest);
}
