// flags: -O2
// 128-bit sums and differences, whose halves share registers in every way, against sums of 32-bit digits.
#include <stdlib.h>

typedef unsigned __int128 wide;

static wide by_digits(volatile wide a, volatile wide b) {
    wide sum = 0;
    unsigned long carry = 0;
    for (int low = 0; low < 128; low += 32, carry >>= 32) {
        carry += (unsigned long)(unsigned)(a >> low) + (unsigned)(b >> low);
        sum |= (wide)(unsigned)carry << low;
    }
    return sum;
}

#define SWAP(n) ((n) << 64 | (n) >> 64)
#define EACH(F)                                                                                                        \
    F(0, a, b) F(1, SWAP(a), b) F(2, b, SWAP(a)) F(3, a, SWAP(a)) F(4, a, (unsigned long)b) F(5, a, 5) F(6, a, -5)     \
    F(7, 7, b) F(8, a, (wide)(unsigned long)a * (unsigned long)b) F(9, a >> 64, b << 64)
#define DEFINE(number, left, right)                                                                                    \
    __attribute__((noinline)) static wide sum##number(wide a, wide b) { return (left) + (right); }                     \
    __attribute__((noinline)) static wide difference##number(wide a, wide b) { wide n = (left) - (right); return SWAP(n); }
#define COMPARE(number, left, right)                                                                                   \
    if (sum##number(a, b) != by_digits(left, right) || by_digits(SWAP(difference##number(a, b)), right) != (left)) exit(1 + number);
EACH(DEFINE)

int main(void) {
    static const unsigned long halves[] = {0, 1, 5, 1ul << 63, -5, -1};
    for (int i = 0; i < 6 * 6 * 6 * 6; i++) {
        wide a = (wide)halves[i % 6] << 64 | halves[i / 6 % 6], b = (wide)halves[i / 36 % 6] << 64 | halves[i / 216];
        EACH(COMPARE)
    }
}
