/* Logarithms. */
#include "log_kernel.h"

/* Any logarithm of what is not positive and finite. */
static double special_log(double x) {
    if (x == 0)
        return __mcc_pole_error(-1);
    return x == INFINITY ? x : __mcc_domain_error(x);
}

INLINE bool is_positive_subnormal(unsigned long bits) {
    return bits - 1 < FRACTION_MASK;
}

double log(double x) {
    unsigned long bits = to_bits(x);
    if (!is_positive_normal(bits)) {
        if (!is_positive_subnormal(bits))
            return special_log(x);
        bits = subnormal_bits(x);
    }
    pair value = plain_log(bits);
    return value.high + value.low;
}

static double log_to_base(double x, const double factor[2]) {
    unsigned long bits = to_bits(x);
    if (!is_positive_normal(bits)) {
        if (!is_positive_subnormal(bits))
            return special_log(x);
        bits = subnormal_bits(x);
    }
    pair value = plain_log(bits);
    return FMA(value.high, factor[0], FMA(value.high, factor[1], value.low * factor[0]));
}

double log2(double x) {
    return log_to_base(x, __mcc_log_table.to_base_two);
}

double log10(double x) {
    return log_to_base(x, __mcc_log_table.to_base_ten);
}

pair __mcc_pair_log(pair x) {
    unsigned long bits = to_bits(x.high);
    pair value = precise_log(is_positive_normal(bits) ? bits : subnormal_bits(x.high));
    return ordered_sum(value.high, value.low + x.low / x.high);
}

double log1p(double x) {
    if (exponent_field(x) < FIELD(-20))
        return exponent_field(x) < FIELD(-54) ? x : FMA(x * x, FMA(x, 1.0 / 3, -0.5), x);
    double sum = 1 + x;
    unsigned long bits = to_bits(sum);
    if (!is_positive_normal(bits))
        return special_log(sum);
    double lost = x > 1 ? x - sum + 1 : 1 - sum + x;
    pair value = plain_log(bits);
    return value.high + (value.low + lost / sum);
}

float logf(float x) {
    unsigned long bits = to_bits(x);
    return is_positive_normal(bits) ? rough_log(bits) : special_log(x);
}

float log2f(float x) {
    unsigned long bits = to_bits(x);
    return is_positive_normal(bits) ? rough_log(bits) * __mcc_log_table.to_base_two[0] : special_log(x);
}

float log10f(float x) {
    unsigned long bits = to_bits(x);
    return is_positive_normal(bits) ? rough_log(bits) * __mcc_log_table.to_base_ten[0] : special_log(x);
}
