// Arithmetic, comparison and conversion of long double, in every rounding mode and with its exceptions.
#include "digest.h"

#define QUAD RANDOM(long double)
#define OPERATION(expression) DIGEST(#expression, QUAD, QUAD, expression, FE_ALL_EXCEPT)
#define WIDEN(Real) DIGEST("from " #Real, RANDOM(Real), 0, (long double)x, FE_ALL_EXCEPT)

static long double neighbour(long double value)
{
    union { long double value; uint128 bits; } number = {value};
    number.bits ^= random_bits() >> (17 + random_word() % 111);
    return number.value;
}

int main(void)
{
    OPERATION(x + y);
    OPERATION(x - y);
    OPERATION(x * y);
    OPERATION(x / y);
    DIGEST("close difference", QUAD, neighbour(x), x - y, FE_ALL_EXCEPT);
    DIGEST("close quotient", QUAD, neighbour(x), x / y, FE_ALL_EXCEPT);
    DIGEST("close order", QUAD, neighbour(x), (x < y) + 2 * (x <= y) + 4 * (x > y) + 8 * (x >= y), FE_ALL_EXCEPT);
    OPERATION(x == y);
    OPERATION(x != y);
    OPERATION(x < y);
    OPERATION(x >= y);
    OPERATION(__builtin_isunordered(x, y));
    OPERATION((double)x);
    OPERATION((float)x);
    OPERATION((_Float16)x);
    WIDEN(double);
    WIDEN(float);
    WIDEN(_Float16);
}
