/* Unpacking and rounding, for every binary format. */
#include "soft_float.h"

void __mcc_unpack(struct number *number, uint128 bits, int width, int fraction_width) {
    int exponent_width = width - 1 - fraction_width;
    int top_field = (1 << exponent_width) - 1;
    bits <<= 128 - width;
    int field = (unsigned long)(bits >> 64) >> (63 - exponent_width) & top_field;
    uint128 fraction = bits << exponent_width & ~TOP_BIT;

    number->negative = bits >> 127;
    number->exponent = field - (top_field >> 1);
    number->kind = FINITE;
    if (field == top_field) {
        number->kind = fraction ? NOT_A_NUMBER : INFINITE;
    } else if (field) {
        fraction |= TOP_BIT;
    } else if (fraction) {
        int shift = leading_zeros(fraction);
        fraction <<= shift;
        number->exponent += 1 - shift;
    } else {
        number->kind = ZERO;
    }
    number->significand = fraction;
}

static uint128 round_magnitude(const struct number *number, int exponent_width, int fraction_width) {
    int shift = leading_zeros(number->significand);
    uint128 significand = number->significand << shift;
    int top_field = (1 << exponent_width) - 1;
    int field = number->exponent - shift + (top_field >> 1);
    int exceptions = FE_INEXACT;
    /* Like the hardware, detect tininess before rounding. */
    if (field < 1) {
        significand = shift_sticky(significand, 1 - field);
        field = 1;
        exceptions |= FE_UNDERFLOW;
    } else if (field >= top_field) {
        significand = ~(uint128)0;
        field = top_field - 1;
        exceptions |= FE_OVERFLOW;
    }

    /* The leading bit, and any carry from rounding, add themselves to the exponent field. */
    uint128 magnitude = ((uint128)(field - 1) << fraction_width) + (significand >> (127 - fraction_width));
    unsigned long dropped = top_word(significand << (fraction_width + 1));
    if (dropped) {
        magnitude += rounds_away(rounding_mode(), number->negative, magnitude & 1, dropped);
        if ((int)(magnitude >> fraction_width) == top_field)
            exceptions |= FE_OVERFLOW;
        raise_exceptions(exceptions);
    }
    return magnitude;
}

uint128 __mcc_pack(const struct number *number, int width, int fraction_width) {
    int exponent_width = width - 1 - fraction_width;
    uint128 sign = (uint128)number->negative << (width - 1);
    if (number->kind == FINITE)
        return sign | round_magnitude(number, exponent_width, fraction_width);
    if (number->kind == ZERO)
        return sign;

    uint128 infinity = sign | (uint128)((1 << exponent_width) - 1) << fraction_width;
    if (number->kind == INFINITE)
        return infinity;
    if (!(number->significand & QUIET_BIT))
        raise_exceptions(FE_INVALID);
    return infinity | (number->significand | QUIET_BIT) >> (127 - fraction_width);
}
