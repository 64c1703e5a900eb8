/* Pseudo-random numbers. For each seed the sequences are those that glibc gives, so a program
 * prints the same with either library. */
#include "../internal.h"

/* x[n] = x[n - 31] + x[n - 3], of which the lowest bit is dropped. */
enum { LONG_LAG = 31, SHORT_LAG = 3, WARM_UP = 10 * LONG_LAG };
static struct {
    uint32_t history[32];
    unsigned next;
    bool seeded;
} generator;

#define HISTORY(index) generator.history[(index) % COUNT_OF(generator.history)]

INLINE uint32_t advance(void) {
    unsigned next = generator.next++;
    return HISTORY(next) = HISTORY(next - LONG_LAG) + HISTORY(next - SHORT_LAG);
}

static void seed_generator(unsigned seed) {
    long value = (int)(seed ? seed : 1);
    for (unsigned index = 0; index < LONG_LAG; index++) {
        /* The first few terms come round again before the recurrence starts. */
        HISTORY(index < SHORT_LAG ? index + LONG_LAG : index) = (uint32_t)value;
        value = (value * 16807 % INT_MAX + INT_MAX) % INT_MAX;
    }
    generator.next = LONG_LAG + SHORT_LAG;
    generator.seeded = true;
    for (int step = 0; step < WARM_UP; step++)
        advance();
}
ALIAS(srand, seed_generator);
ALIAS(srandom, seed_generator);

long random(void) {
    if (!generator.seeded)
        seed_generator(1);
    return advance() >> 1;
}
ALIAS(rand, random);

/* Three steps of the generator in C17 7.22.2.2p5 give 11, 10 and 10 bits. */
int rand_r(unsigned *seed) {
    int result = 0;
    for (int step = 0; step < 3; step++) {
        *seed = *seed * 1103515245 + 12345;
        result = result << 10 ^ (int)(*seed >> 16 & (step ? 0x3ff : 0x7ff));
    }
    return result;
}

/* The 48-bit generator that POSIX specifies. */
static unsigned short state48[3];

static uint64_t advance48(unsigned short state[3]) {
    uint64_t value = (state[0] | (uint64_t)state[1] << 16 | (uint64_t)state[2] << 32) * 0x5deece66d + 11;
    state[0] = (unsigned short)value;
    state[1] = (unsigned short)(value >> 16);
    state[2] = (unsigned short)(value >> 32);
    return value & 0xffffffffffff;
}

double erand48(unsigned short state[3]) {
    return (double)advance48(state) * 0x1p-48;
}

double drand48(void) {
    return (double)advance48(state48) * 0x1p-48;
}

long nrand48(unsigned short state[3]) {
    return advance48(state) >> 17;
}

long lrand48(void) {
    return advance48(state48) >> 17;
}

long jrand48(unsigned short state[3]) {
    return (int32_t)(advance48(state) >> 16);
}

long mrand48(void) {
    return (int32_t)(advance48(state48) >> 16);
}

void srand48(long seed) {
    state48[0] = 0x330e;
    state48[1] = (unsigned short)seed;
    state48[2] = (unsigned short)(seed >> 16);
}

unsigned short *seed48(unsigned short seed[3]) {
    static unsigned short previous[3];
    unsigned short replaced[3];
    memcpy(replaced, state48, sizeof state48);
    memcpy(state48, seed, sizeof state48);
    return memcpy(previous, replaced, sizeof previous);
}
