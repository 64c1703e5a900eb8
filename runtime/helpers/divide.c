/* Division of __int128: long division (Knuth, TAOCP 4.3.1) on the 64-bit divide instruction. */
#include "soft_float.h"

/* Divides *remainder * 2^32 + digit by a divisor that has its top bit set and exceeds *remainder. */
INLINE unsigned long half_step(unsigned long *remainder, unsigned digit, unsigned long divisor) {
    /* Dividing by the divisor's top half overestimates by at most 2. */
    unsigned long quotient = *remainder / (divisor >> 32);
    __int128 rest = ((uint128)*remainder << 32 | digit) - (uint128)quotient * divisor;
    for (; rest < 0; rest += divisor)
        quotient--;
    *remainder = rest;
    return quotient;
}

/* Divides *remainder * 2^64 + word, on the same conditions. */
static unsigned long word_step(unsigned long *remainder, unsigned long word, unsigned long divisor) {
    unsigned long high = half_step(remainder, word >> 32, divisor);
    return high << 32 | half_step(remainder, word, divisor);
}

unsigned long __mcc_divide_step(uint128 *remainder, uint128 divisor) {
    unsigned long divisor_high = divisor >> 64, top = *remainder >> 64;
    unsigned long quotient = top < divisor_high ? word_step(&top, *remainder, divisor_high) : -1UL;
    /* The 192-bit difference, as a signed top word and the rest. */
    uint128 low_product = (uint128)quotient * (unsigned long)divisor;
    uint128 high_product = (uint128)quotient * divisor_high + (low_product >> 64);
    __int128 upper = *remainder - high_product - ((unsigned long)low_product != 0);
    long sign = upper >> 64;
    uint128 rest = (uint128)upper << 64 | -(unsigned long)low_product;
    for (; sign < 0; quotient--) {
        rest += divisor;
        sign += rest < divisor;
    }
    *remainder = rest;
    return quotient;
}

uint128 __udivti3(uint128 dividend, uint128 divisor) {
    unsigned long high = dividend >> 64, narrow = divisor;
    if (divisor >> 64) {
        /* The top words give the quotient or one more; step below it, then check. */
        int shift = __builtin_clzl(divisor >> 64);
        unsigned long top = high >> 1;
        unsigned long quotient = word_step(&top, dividend >> 1, divisor << shift >> 64) >> (63 - shift);
        quotient -= quotient != 0;
        return quotient + (dividend - quotient * divisor >= divisor);
    }
    /* Like the instruction, a zero divisor gives zero. */
    if (!high || !narrow)
        return (unsigned long)dividend / narrow;

    int shift = __builtin_clzl(narrow);
    uint128 rest = ((uint128)(high % narrow) << 64 | (unsigned long)dividend) << shift;
    unsigned long top = rest >> 64;
    return (uint128)(high / narrow) << 64 | word_step(&top, rest, narrow << shift);
}

__int128 __divti3(__int128 dividend, __int128 divisor) {
    uint128 quotient = __udivti3(dividend < 0 ? -(uint128)dividend : (uint128)dividend,
                                 divisor < 0 ? -(uint128)divisor : (uint128)divisor);
    return (dividend ^ divisor) < 0 ? -quotient : quotient;
}

uint128 __umodti3(uint128 dividend, uint128 divisor) {
    return dividend - __udivti3(dividend, divisor) * divisor;
}

__int128 __modti3(__int128 dividend, __int128 divisor) {
    return dividend - (uint128)__divti3(dividend, divisor) * divisor;
}

uint128 __udivmodti4(uint128 dividend, uint128 divisor, uint128 *remainder) {
    uint128 quotient = __udivti3(dividend, divisor);
    if (remainder)
        *remainder = dividend - quotient * divisor;
    return quotient;
}

__int128 __divmodti4(__int128 dividend, __int128 divisor, __int128 *remainder) {
    uint128 quotient = __divti3(dividend, divisor);
    *remainder = dividend - quotient * divisor;
    return quotient;
}
