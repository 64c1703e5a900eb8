// Conversions between integers and floating types for which there is no instruction.
#include "digest.h"

#define IN_RANGE(Integer, value) \
    ((value) > -1 - ((Integer)-1 < 0) * LIMIT(Integer) && (value) < LIMIT(Integer) * (2 - ((Integer)-1 < 0)))
#define LIMIT(Integer) (long double)((uint128)1 << (8 * sizeof(Integer) - 1))

#define BOTH_WAYS(Integer, Real)                                                                             \
    DIGEST(#Integer " to " #Real, (Integer)random_bits(), 0, (Real)x, FE_ALL_EXCEPT);                        \
    DIGEST(#Real " to " #Integer, RANDOM(Real), 0, IN_RANGE(Integer, x) ? (Integer)x : 0, FE_OVERFLOW)

int main(void)
{
    BOTH_WAYS(int, long double);
    BOTH_WAYS(unsigned, long double);
    BOTH_WAYS(long, long double);
    BOTH_WAYS(unsigned long, long double);
    BOTH_WAYS(__int128, long double);
    BOTH_WAYS(uint128, long double);
    BOTH_WAYS(__int128, double);
    BOTH_WAYS(uint128, double);
    BOTH_WAYS(__int128, float);
    BOTH_WAYS(uint128, float);
    BOTH_WAYS(__int128, _Float16);
    BOTH_WAYS(uint128, _Float16);
}
