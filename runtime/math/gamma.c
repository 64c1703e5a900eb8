/* The gamma function. Its logarithm is computed as a pair, precise enough to exponentiate. */
#include "exp_kernel.h"
#include "log_kernel.h"

int signgam;

/* From here up, Stirling's series converges far enough. */
#define STIRLING_LIMIT 12
/* Below here, reflection is quicker than the recurrence, and lgamma is near zero at no double. */
#define REFLECTION_LIMIT (-20)

static pair stirling(double x) {
    const struct gamma_table *table = &__mcc_gamma_table;
    /* (x - 1/2) (log(x) - 1) - 1/2 + log(2 pi)/2 + series */
    pair logarithm = precise_log(to_bits(x)), scale = ordered_sum(x, -0.5);
    double factor = logarithm.high - 1, inverse = 1 / x, square = inverse * inverse;
    pair product = exact_product(scale.high, factor);
    pair rest = ordered_sum(table->log_root_two_pi[0] - 0.5, inverse * POLYNOMIAL(table->stirling, square));
    pair sum = ordered_sum(product.high, rest.high);
    double low = FMA(scale.high, logarithm.low, FMA(scale.low, factor, product.low));
    return ordered_sum(sum.high, sum.low + (low + (rest.low + table->log_root_two_pi[1])));
}

/* From 1/2 up to STIRLING_LIMIT. */
INLINE pair tabulated(double x) {
    const double *piece = __mcc_gamma_table.pieces[(to_bits(x) >> 49) - 8 * FIELD(-1)];
    return __mcc_pair_polynomial(piece + 1, 13, 3, PAIR(x - piece[0], 0));
}

static pair log_magnitude(pair x) {
    return __mcc_pair_log(x.high < 0 ? negated(x) : x);
}

/* gamma(x) gamma(-x) = -pi / (x sin(pi x)) */
static pair reflection(double x) {
    const double *log_pi = __mcc_gamma_table.log_pi;
    pair divisor = __mcc_pair_add(log_magnitude(__mcc_pair_multiply(__mcc_pair_sinpi(x), PAIR(x, 0))), stirling(-x));
    return __mcc_pair_add(PAIR(log_pi[0], log_pi[1]), negated(divisor));
}

/* gamma(x + 1) = x gamma(x) leads from below 1/2 to gamma(2 + t), with |t| at most 1/2. */
static pair recurrence(double x) {
    int whole = NEAREST(x);
    double t = x - whole;
    pair product = PAIR(1, 0);
    for (int step = whole; step < 2; step++)
        product = __mcc_pair_multiply(product, ordered_sum(step, t));
    pair ratio = __mcc_pair_polynomial(__mcc_gamma_table.near_two, 23, 6, PAIR(t, 0));
    return __mcc_pair_add(__mcc_pair_multiply(ratio, PAIR(t, 0)), negated(log_magnitude(product)));
}

/* log |gamma(x)|, away from the poles, for x below 2^1000. */
static pair log_gamma(double x) {
    if (x >= STIRLING_LIMIT)
        return stirling(x);
    if (x >= 0.5)
        return tabulated(x);
    if (x < REFLECTION_LIMIT)
        return reflection(x);
    /* Beside a zero the recurrence's terms cancel, so each zero has an expansion of its own. */
    unsigned index = (int)(-2 * x) - 4;
    if (index < COUNT(__mcc_gamma_table.zeros)) {
        const double *zero = __mcc_gamma_table.zeros[index];
        if (ABS(x - zero[0]) <= zero[1])
            return __mcc_pair_polynomial(zero + 2, 11, 2, PAIR(x - zero[0], 0));
    }
    return recurrence(x);
}

INLINE bool is_pole(double x) {
    return x <= 0 && __builtin_floor(x) == x;
}

INLINE int gamma_sign(double x) {
    return x < 0 && (long)__builtin_floor(x) & 1 ? -1 : 1;
}

double lgamma_r(double x, int *sign) {
    *sign = x == 0 && signbit(x) ? -1 : 1;
    if (!isfinite(x))
        return x * x;
    if (is_pole(x))
        return __mcc_pole_error(1);
    if (x == 1 || x == 2)
        return 0;
    if (x >= 0x1p1000) {
        pair factor = __mcc_pair_add(__mcc_pair_log(PAIR(x, 0)), PAIR(-1, 0));
        return __mcc_scale(__mcc_pair_multiply(factor, PAIR(x * 0x1p-1000, 0)).high, 1000);
    }
    *sign = gamma_sign(x);
    return log_gamma(x).high;
}

double lgamma(double x) {
    return lgamma_r(x, &signgam);
}

float lgammaf_r(float x, int *sign) {
    return __mcc_narrow(lgamma_r(x, sign));
}

double tgamma(double x) {
    if (isnan(x) || x == INFINITY)
        return x + x;
    if (is_pole(x))
        return x == 0 ? __mcc_pole_error(x) : __mcc_domain_error(x);
    if (x > 200)
        return OVERFLOW(1);
    pair logarithm = log_gamma(x);
    return __mcc_extreme_exp(logarithm.high, logarithm.low, gamma_sign(x));
}
