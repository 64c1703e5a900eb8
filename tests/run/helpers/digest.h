/* Seeded operands, and digests of results and exceptions. The expected digests are those of GCC with glibc.
   To find a difference, build with -DVERBOSE by both compilers and compare the outputs. */
#include <fenv.h>
#include <stdio.h>
#include <string.h>

#ifndef ROUNDS
#define ROUNDS 2000
#endif

typedef unsigned __int128 uint128;

static unsigned long random_word(void)
{
    static unsigned long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 32;
}

/* Often has long runs of equal bits, which provoke ties, carries and cancellation. */
static uint128 random_bits(void)
{
    uint128 bits = random_word();
    bits = bits << 64 | random_word();
    if (random_word() % 3 == 0)
        return bits;
    bits = random_word() % 2 ? bits << random_word() % 128 : -(uint128)(random_word() % 2);
    for (int runs = random_word() % 4; runs; runs--)
        bits ^= ~(uint128)0 >> random_word() % 128;
    return bits;
}

/* The bits of a floating value, favouring exponents near 0 and at the ends of the range. NaNs are quiet. */
static uint128 random_float(int width, int fraction_width)
{
    int top = (1 << (width - 1 - fraction_width)) - 1, offset = random_word() % 130;
    int fields[] = {0, top, offset, top - offset, top / 2 + offset, top / 2 - offset, top / 2 + offset % 3,
                    top / 2 - offset % 3, top / 2 + offset % 16, random_word() % top};
    int field = fields[random_word() % 10] & top;
    uint128 fraction = random_word() % 6 ? random_bits() >> (128 - fraction_width) : 0;
    if (field == top && fraction)
        fraction |= (uint128)1 << (fraction_width - 1);
    return (uint128)(random_word() % 2) << (width - 1) | (uint128)field << fraction_width | fraction;
}

#define RANDOM(Real)                                                                                        \
    ((union { uint128 bits; Real value; }){random_float(8 * sizeof(Real),                                   \
        sizeof(Real) == 2 ? 10 : sizeof(Real) == 4 ? 23 : sizeof(Real) == 8 ? 52 : 112)}.value)

static unsigned long digest;

static void mix(const volatile void *object, size_t size)
{
    uint128 bits = 0;
    memcpy(&bits, (const void *)object, size);
#ifdef VERBOSE
    printf(" %lx:%016lx", (unsigned long)(bits >> 64), (unsigned long)bits);
#endif
    for (int half = 0; half < 2; half++) {
        digest = (digest + (unsigned long)(bits >> 64 * half) + 1) * 0x9e3779b97f4a7c15;
        digest ^= digest >> 29;
    }
}

#define MIX(value) ({ __auto_type mixed = (value); mix(&mixed, sizeof mixed); })

#ifdef VERBOSE
#define SHOW_OPERANDS(label) (printf("\n%s", label), mix(&x, sizeof x), mix(&y, sizeof y))
#else
#define SHOW_OPERANDS(label) (void)0
#endif

/* Prints the digest of an expression in x and y, over all four rounding modes. All NaNs count as one. */
#define DIGEST(label, first, second, expression, exceptions)              \
    do {                                                                  \
        digest = 0;                                                       \
        for (int trial = 0; trial < ROUNDS; trial++) {                    \
            volatile __auto_type x = (first);                             \
            volatile __auto_type y = (second);                            \
            SHOW_OPERANDS(label);                                         \
            fesetround(trial % 4 * FE_UPWARD);                            \
            feclearexcept(FE_ALL_EXCEPT);                                 \
            volatile __auto_type result = (expression);                   \
            MIX(fetestexcept(exceptions));                                \
            fesetround(FE_TONEAREST);                                     \
            MIX(result == result ? result : 77);                          \
        }                                                                 \
        printf("%s %016lx\n", label, digest);                             \
    } while (0)
