// Division of __int128, and routines that only other compilers' objects call.
#include "digest.h"

int __popcountti2(uint128), __clzti2(uint128), __ctzti2(uint128), __ffsti2(uint128), __paritydi2(unsigned long);
uint128 __udivmodti4(uint128, uint128, uint128 *);
double __powidf2(double, int);
long __absvdi2(long);

static uint128 nonzero(void)
{
    uint128 bits = random_bits() >> random_word() % 2 * (random_word() % 128);
    return bits ? bits : 1;
}

#define OPERATION(expression) DIGEST(#expression, nonzero(), nonzero(), expression, 0)

int main(void)
{
    uint128 remainder;
    OPERATION(x / y);
    OPERATION(x % y);
    OPERATION((__int128)(x | 1) / (__int128)y);
    OPERATION((__int128)(x | 1) % (__int128)y);
    OPERATION((__udivmodti4(x, y, &remainder), remainder));
    OPERATION(__popcountti2(x) + 256 * __paritydi2(y));
    OPERATION(__clzti2(x) + 256 * __ctzti2(y));
    OPERATION(__ffsti2(x << 8));
    OPERATION(__absvdi2(x | 1));
    OPERATION(__powidf2((int)x / 1024.0, (int)y % 20));
}
