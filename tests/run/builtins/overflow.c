// Checked arithmetic for mixtures of operand and result types.
#include "../show.h"

#define CHECK(op, R) { R result; mix(__builtin_##op##_overflow(a, b, &result)), mix_wide(result), mix(__builtin_##op##_overflow_p(a, b, (R)0)); }
#define RESULT(R) CHECK(add, R) CHECK(sub, R) CHECK(mul, R)
#define TEST(A, B) \
    for (int i = 0; i < COUNT(edges); i++) \
        for (int j = 0; j < COUNT(edges); j++) { \
            A a = edges[i]; \
            B b = edges[j]; \
            RESULT(signed char) RESULT(unsigned short) RESULT(int) RESULT(unsigned) RESULT(long) RESULT(unsigned long) \
            RESULT(__int128) RESULT(unsigned __int128) \
        } \
    show_digest(#A ", " #B);

_Static_assert(__builtin_add_overflow_p(0x7fffffff, 1, 0) && !__builtin_mul_overflow_p(-1, -1, 0u), "folded");

int main(void) {
    TEST(int, int) TEST(unsigned, unsigned) TEST(signed char, unsigned) TEST(long, long) TEST(unsigned long, unsigned long)
    TEST(unsigned long, int) TEST(__int128, __int128) TEST(unsigned __int128, unsigned __int128) TEST(long, unsigned __int128)

    int narrow;
    unsigned long wide;
    long long longest;
    SHOW(__builtin_sadd_overflow(edges[12], 1, &narrow));
    SHOW(__builtin_usubl_overflow(edges[0], 1, &wide));
    SHOW(__builtin_smulll_overflow(edges[14], 3, &longest));
    SHOW(narrow + wide + longest);
    SHOW(__builtin_mul_overflow(wide, 8, &wide));
}
