/* Arithmetic on pairs of doubles, for steps that must not lose the last bit. */
#include "internal.h"

pair __mcc_pair_add(pair a, pair b) {
    pair sum = exact_sum(a.high, b.high);
    return ordered_sum(sum.high, sum.low + (a.low + b.low));
}

pair __mcc_pair_multiply(pair a, pair b) {
    double product = a.high * b.high;
    return ordered_sum(product, FMA(a.high, b.low, FMA(a.low, b.high, FMA(a.high, b.high, -product))));
}

pair __mcc_pair_divide(pair a, pair b) {
    double quotient = a.high / b.high;
    return ordered_sum(quotient, FMA(-quotient, b.low, FMA(-quotient, b.high, a.high) + a.low) / b.high);
}

pair __mcc_pair_sqrt(pair a) {
    double root = SQRT(a.high);
    return PAIR(root, root == 0 ? 0 : (FMA(-root, root, a.high) + a.low) / (root + root));
}

pair __mcc_pair_polynomial(const double *coefficients, int count, int precise, pair x) {
    double t = x.high, t_low = x.low, high = coefficients[count - 1], low = 0;
    int index = count - 2;
    for (; index >= precise; index--)
        high = FMA(high, t, coefficients[index]);
    for (; index >= 0; index--) {
        double product = high * t, term = coefficients[index];
        double error = FMA(low, t, FMA(high, t_low, FMA(high, t, -product))) + coefficients[count + index];
        high = term + product;
        double product_part = high - term;
        low = error + ((term - (high - product_part)) + (product - product_part));
    }
    return ordered_sum(high, low);
}
