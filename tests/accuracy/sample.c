/* Calls every inexact math function on special, hard and random arguments, and writes the records.
   The argument is the number of random rounds. */

#include "record.h"

#define UNARY_ENTRY(name, low, high) {#name, low, high, false},
#define BINARY_ENTRY(name, low, high) {#name, low, high, true},
static const struct {
    const char *name;
    double low, high;
    bool binary;
} functions[] = {FUNCTIONS(UNARY_ENTRY, BINARY_ENTRY)};

static const double specials[] = {0, DBL_TRUE_MIN, DBL_MIN, FLT_TRUE_MIN, 0x1p-60, 0.5, 1, 2, 2.5, 3, 10, 127, 710,
    1024, 1074, 0x1p53 - 1, 0x1p64, FLT_MAX, DBL_MAX, INFINITY, NAN,
    /* The doubles nearest to a multiple of pi/2: of all, and of those below 2^20. */
    6381956970095103 * 0x1p797, 29 * M_PI_2};

static struct record record;

static unsigned long random_bits(void)
{
    static unsigned long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return state ^ state >> 32;
}

static double uniform(double low, double high)
{
    return low + (high - low) * ((random_bits() >> 11) * 0x1p-53);
}

/* Of either sign, with an exponent chosen evenly. */
static double scattered(int low, int high)
{
    return ldexp(uniform(1, 2), low + (int)(random_bits() % (high - low))) * (random_bits() & 1 ? -1 : 1);
}

static double anywhere(void)
{
    return record.is_float ? scattered(-149, 128) : scattered(-1074, 1024);
}

static double beside(double centre)
{
    return centre * (1 + scattered(record.is_float ? -26 : -55, -2));
}

static void sample(double x, double y)
{
    record.x = record.is_float ? (float)x : x;
    record.y = record.is_float ? (float)y : y;
    evaluate(&record);
    fwrite(&record, sizeof record, 1, stdout);
}

/* One of the zeros of lgamma below -2, by bisection between a pole and a half-integer. */
static double lgamma_zero(void)
{
    double pole = -(int)uniform(3, 19), inside = pole + 0.5;
    pole += random_bits() & 1;
    for (int step = 0; step < 55; step++)
        *(lgamma((pole + inside) / 2) > 0 ? &pole : &inside) = (pole + inside) / 2;
    return inside;
}

static void random_round(const char *name, double low, double high)
{
    sample(uniform(low, high), uniform(low, high));
    sample(anywhere(), anywhere());
    sample(scattered(-30, 22), scattered(-30, 10));
    sample(beside((int)uniform(-4, 5)), beside(1));
    if (!strcmp(name, "sin") || !strcmp(name, "cos") || !strcmp(name, "tan"))
        sample(M_PI_2 * round(scattered(0, 24)), 0);
    if (!strcmp(name, "lgamma"))
        sample(beside(lgamma_zero()), 0);
    if (!strcmp(name, "pow")) {
        double base = random_bits() & 1 ? beside(1) : fabs(anywhere());
        sample(base, (record.is_float ? uniform(-105, 90) : uniform(-750, 712)) / log(base));
        sample(uniform(-20, 0), (int)uniform(-30, 30));
    }
    if (!strcmp(name, "atan2") || !strcmp(name, "hypot")) {
        double x = anywhere();
        sample(x, x * scattered(-70, 4));
    }
}

int main(int argc, char **argv)
{
    int rounds = argc > 1 ? atoi(argv[1]) : 0;
    for (int index = 0; index < 2 * COUNT(functions); index++) {
        int function = index / 2;
        record.function = function;
        record.is_float = index % 2;
        for (int i = 0; i < 2 * COUNT(specials); i++)
            for (int j = 0; j < (functions[function].binary ? 2 * COUNT(specials) : 1); j++)
                sample(i % 2 ? -specials[i / 2] : specials[i / 2], j % 2 ? -specials[j / 2] : specials[j / 2]);
        for (int round = 0; round < rounds; round++)
            random_round(functions[function].name, functions[function].low, functions[function].high);
    }
}
