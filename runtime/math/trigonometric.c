/* sin, cos and tan. The argument becomes k steps of pi/64 and a remainder r; the angle-sum formula then combines
   tabulated sines with short polynomials in r. At a zero the table holds 0 and 1, so r's precision is kept. */
#include "../helpers/soft_float.h"
#include "internal.h"

enum { QUARTER_TURN = 32 };

/* sin(k steps + r + r_low). The low part may reach 2^-10 of the high one. */
INLINE pair sine_of_reduced(const struct sine_table *table, long k, double r, double r_low) {
    const double *sine = table->sines[k & 127], *cosine = table->sines[(k + QUARTER_TURN) & 127];
    double s = sine[0], c = cosine[0], square = r * r;
    double high = FMA(c, r, s);
    double low = FMA(c, r_low, FMA(cosine[1], r, sine[1])) + FMA(c, r, s - high);
    double curve = FMA(c * r, POLYNOMIAL(table->sine_tail, square), s * POLYNOMIAL(table->cosine_tail, square));
    return PAIR(high, FMA(square, curve, low));
}

/* A fraction of a step, as an angle. */
static pair steps_to_angle(pair steps) {
    const double *step = __mcc_sine_table.step;
    return __mcc_pair_multiply(steps, PAIR(step[0], step[1] + step[2]));
}

/* Payne and Hanek's reduction: multiplies by just the 192 bits of 1/(2 pi) that affect the fraction of a turn. */
static long reduce_huge(double x, pair *remainder) {
    unsigned long significand = (to_bits(x) & FRACTION_MASK) | 1UL << 52;
    int first_bit = exponent_field(x) - FIELD(52) + 64;
    const unsigned long *words = __mcc_sine_table.inverse_turn + first_bit / 64;
    unsigned long window[3];
    for (int i = 0; i < 3; i++)
        window[i] = ((uint128)words[i] << 64 | words[i + 1]) << first_bit % 64 >> 64;

    uint128 turn = ((uint128)window[0] << 64 | window[1]) * significand + ((uint128)window[2] * significand >> 64);
    if (x < 0)
        turn = -turn;
    /* The top seven bits count steps. No double comes closer to a multiple of pi/2 than 2^-62. */
    __int128 fraction = turn << 7;
    long k = (long)(turn >> 121) + (fraction < 0);
    pair steps = ordered_sum((long)(fraction >> 76) * 0x1p-52, ((long)(fraction >> 24) & FRACTION_MASK) * 0x1p-104);
    *remainder = steps_to_angle(PAIR(steps.high, steps.low + (long)(fraction & 0xffffff) * 0x1p-128));
    return k;
}

/* Declares table, k, r and r_low, for |x| below 2^20. The products with the step's first two parts are exact. */
#define REDUCE_MODERATE(x)                                                         \
    const struct sine_table *table = &__mcc_sine_table;                            \
    double steps = NEAREST(x * table->inverse_step);                               \
    long k = steps;                                                                \
    double coarse = FMA(-steps, table->step[0], x), fine = steps * table->step[1]; \
    double r = coarse - fine, r_low = FMA(-steps, table->step[2], coarse - r - fine)

INLINE bool is_moderate(double x) {
    return exponent_field(x) - FIELD(-27) < 27 + 20;
}

static pair normal_sine(long k, pair r) {
    pair value = sine_of_reduced(&__mcc_sine_table, k, r.high, r.low);
    return ordered_sum(value.high, value.low);
}

/* sin(x + phase steps) as a normal pair, for an x that is tiny, huge or not finite. */
static pair extreme_sine(double x, int phase) {
    if (!isfinite(x))
        return PAIR(__mcc_domain_error(x), 0);
    if (ABS(x) < 1)
        return PAIR(phase ? 1 : x, 0);
    pair r;
    long k = reduce_huge(x, &r);
    return normal_sine(k + phase, r);
}

INLINE double shifted_sine(double x, int phase) {
    if (!is_moderate(x))
        return extreme_sine(x, phase).high;
    REDUCE_MODERATE(x);
    pair value = sine_of_reduced(table, k + phase, r, r_low);
    return value.high + value.low;
}

double sin(double x) {
    return shifted_sine(x, 0);
}

double cos(double x) {
    return shifted_sine(x, QUARTER_TURN);
}

void sincos(double x, double *sine, double *cosine) {
    *sine = sin(x);
    *cosine = cos(x);
}

double tan(double x) {
    if (!is_moderate(x)) {
        if (exponent_field(x) < FIELD(0))
            return x;
        return __mcc_pair_divide(extreme_sine(x, 0), extreme_sine(x, QUARTER_TURN)).high;
    }
    REDUCE_MODERATE(x);
    pair sine = sine_of_reduced(table, k, r, r_low), cosine = sine_of_reduced(table, k + QUARTER_TURN, r, r_low);
    double divisor = cosine.high + cosine.low, quotient = (sine.high + sine.low) / divisor;
    return quotient + (FMA(-quotient, cosine.high, sine.high) + FMA(-quotient, cosine.low, sine.low)) / divisor;
}

pair __mcc_pair_sinpi(double x) {
    double steps = NEAREST(64 * x);
    return normal_sine(steps, steps_to_angle(PAIR(64 * x - steps, 0)));
}

/* For float, one polynomial covers half a turn. This is sin(x - half_turns pi), negated if `flips` is odd. */
INLINE float float_sine(double x, double half_turns, long flips) {
    const struct sine_table *table = &__mcc_sine_table;
    double r = FMA(-half_turns, table->pi[1], FMA(-half_turns, table->pi[0], x)), square = r * r;
    double value = FMA(r * square, POLYNOMIAL(table->float_tail, square), r);
    return flips & 1 ? -value : value;
}

float sinf(float x) {
    double wide = x;
    if (!is_moderate(wide))
        return sin(wide);
    double half_turns = NEAREST(wide * __mcc_sine_table.inverse_pi);
    return float_sine(wide, half_turns, half_turns);
}

float cosf(float x) {
    double wide = x;
    if (!is_moderate(wide))
        return cos(wide);
    double half_turns = __builtin_ceil(wide * __mcc_sine_table.inverse_pi);
    return float_sine(wide, half_turns - 0.5, half_turns);
}

void sincosf(float x, float *sine, float *cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}
