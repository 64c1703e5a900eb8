// Digests of intrinsics on seeded lanes.
#include <arm_neon.h>
#include <stdio.h>

static unsigned long state = 1, digest;

/* Integers get any bits, with many equal lanes; floats get quarters, so that no result is a NaN. */
#define FILL(array)                                                              \
    for (unsigned i = 0; i < sizeof array / sizeof *array; i++) {                \
        state = state * 6364136223846793005 + 1442695040888963407;               \
        int is_float = (__typeof__(*array))0.5 != 0;                             \
        if (is_float)                                                            \
            array[i] = ((int)(state >> 59) - 16 | 1) * 0.25;                     \
        else                                                                     \
            array[i] = state >> 62 ? state ^ state >> 32 : 0;                    \
    }

static void mix(const void *object, size_t size)
{
    for (const unsigned char *byte = object; size--; byte++)
        digest = digest * 1000003 + *byte;
}

#define MIX(value) { __auto_type mixed = (value); mix(&mixed, sizeof mixed); }

#define SHAPE(GROUP, E, q, e)                                                              \
    static void test##q##e(void)                                                           \
    {                                                                                      \
        digest = 0;                                                                        \
        for (int trial = 0; trial < 20; trial++) {                                         \
            E in[72], out[72] = {0};                                                       \
            FILL(in)                                                                       \
            __typeof__(vld1##q##e(in)) a = vld1##q##e(in), b = vld1##q##e(in + 17), c = vld1##q##e(in + 40); \
            GROUP(q, e)                                                                    \
        }                                                                                  \
        printf("%s %016lx\n", #q #e, digest);                                              \
    }

#define DEFINE(GROUP, E, e) SHAPE(GROUP, E, , e) SHAPE(GROUP, E, q, e)
#define RUN(GROUP, E, e) test##e(); testq##e();
