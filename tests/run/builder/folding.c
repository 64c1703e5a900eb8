// An operation gives the same result whether the compiler knows both operands, one, or neither.
// The operands pass through statement expressions, so the IR builder folds them and not the constant evaluator.
#include <stdio.h>
#include <string.h>

static int failures;
#define KNOWN(T, x) ({ (T)(x); })
#define HIDDEN(T, x) ({ volatile T hidden = (x); hidden; })
#define SAME(T, actual, label) { \
    T got = actual; \
    if (memcmp(&got, &want, sizeof got)) failures++, puts(label); }
#define BINARY(T, op, a, b) { \
    T want = HIDDEN(T, a) op HIDDEN(T, b); \
    SAME(T, KNOWN(T, a) op KNOWN(T, b), #T " " #a #op #b " both") \
    SAME(T, KNOWN(T, a) op HIDDEN(T, b), #T " " #a #op #b " left") \
    SAME(T, HIDDEN(T, a) op KNOWN(T, b), #T " " #a #op #b " right") }
#define COMPARE(T, a, b) BINARY(T, <, a, b) BINARY(T, <=, a, b) BINARY(T, >, a, b) BINARY(T, >=, a, b) \
    BINARY(T, ==, a, b) BINARY(T, !=, a, b)
#define RING(T, a, b) BINARY(T, +, a, b) BINARY(T, -, a, b) BINARY(T, *, a, b) COMPARE(T, a, b)
#define BITS(T, a, b) RING(T, a, b) BINARY(T, &, a, b) BINARY(T, |, a, b) BINARY(T, ^, a, b)
#define ALL(T, a, b) BITS(T, a, b) BINARY(T, /, a, b) BINARY(T, %, a, b)
#define SHIFT(T, n) BINARY(T, >>, -77, n % (8 * sizeof(T))) BINARY(T, <<, 1, n % (8 * sizeof(T) - 1))
#define INTEGER(name, T) static void name(void) { \
    BITS(T, -5, 0) BITS(T, 0, 0) ALL(T, 0, 9) ALL(T, -5, 1) ALL(T, 77, -1) ALL(T, -77, 16) ALL(T, 2000000, -1000) \
    SHIFT(T, 0) SHIFT(T, 1) SHIFT(T, 30) SHIFT(T, 63) SHIFT(T, 64) SHIFT(T, 65) SHIFT(T, 126) }
#define FLOAT(name, T) static void name(void) { \
    RING(T, 0.1, 3) RING(T, -0.0, 0.0) BINARY(T, /, 1, 3) BINARY(T, /, -1, 0) COMPARE(T, __builtin_nan(""), 1) }

INTEGER(ints, int) INTEGER(unsigneds, unsigned) INTEGER(longs, long) INTEGER(unsigned_longs, unsigned long)
INTEGER(wides, __int128) INTEGER(unsigned_wides, unsigned __int128)
FLOAT(halves, _Float16) FLOAT(floats, float) FLOAT(doubles, double) FLOAT(quads, long double)

#define CONVERT(T, U, x) { U want = HIDDEN(T, x); SAME(U, KNOWN(T, x), #T " " #x " to " #U) }
#define TO_FLOATS(T, x) CONVERT(T, _Float16, x) CONVERT(T, float, x) CONVERT(T, double, x) CONVERT(T, long double, x)
#define TO_ALL(T, x) TO_FLOATS(T, x) CONVERT(T, signed char, x) CONVERT(T, unsigned short, x) CONVERT(T, int, x) \
    CONVERT(T, unsigned, x) CONVERT(T, long, x) CONVERT(T, unsigned long, x) CONVERT(T, __int128, x)

int main(void) {
    ints(), unsigneds(), longs(), unsigned_longs(), wides(), unsigned_wides(), halves(), floats(), doubles(), quads();
    ALL(unsigned, 0xfffffff1, 0x80000000) ALL(unsigned long, -15, 1ul << 63) ALL(long, 1l << 31, 1l << 30)
    TO_ALL(signed char, -3) TO_ALL(int, -2049) TO_ALL(unsigned, -3) TO_ALL(long, -16777217) TO_ALL(unsigned long, -3)
    TO_ALL(_Float16, 99.9) TO_ALL(float, 99.9) TO_ALL(double, 99.9) TO_ALL(long double, 99.9L)
    return failures;
}
