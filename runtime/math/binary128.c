/* For long double, in software, what float and double have instructions for. */
#include "../helpers/soft_float.h"
#include "internal.h"

/* A rounding mode beside those of <fenv.h>. */
enum { TIES_AWAY = 1 };

INLINE long double round_to_whole(long double x, int mode) {
    enum { BIAS = 0x3fff };
    uint128 bits = quad_bits(x), unit;
    int exponent = (int)(bits >> 112 & 0x7fff) - BIAS;
    unsigned long dropped;
    if (exponent >= 112)
        return exponent > BIAS ? x + x : x;
    if (exponent >= 0) {
        unit = (uint128)1 << (112 - exponent);
        dropped = top_word(bits << (16 + exponent));
        bits &= -unit;
    } else {
        unit = (uint128)BIAS << 112;
        dropped = exponent == -1 ? 1UL << 63 | (bits << 16 != 0) : bits << 1 != 0;
        bits &= TOP_BIT;
    }
    bool away = mode == TIES_AWAY ? dropped >> 63 : rounds_away(mode, bits >> 127, bits & unit, dropped);
    return quad_from_bits(away ? bits + unit : bits);
}

long double floorl(long double x) {
    return round_to_whole(x, FE_DOWNWARD);
}

long double ceill(long double x) {
    return round_to_whole(x, FE_UPWARD);
}

long double truncl(long double x) {
    return round_to_whole(x, FE_TOWARDZERO);
}

long double roundl(long double x) {
    return round_to_whole(x, TIES_AWAY);
}

long double nearbyintl(long double x) {
    return round_to_whole(x, rounding_mode());
}

long double rintl(long double x) {
    long double whole = nearbyintl(x);
    if (quad_bits(whole) != quad_bits(x) && (quad_bits(x) >> 112 & 0x7fff) != 0x7fff)
        raise_exceptions(FE_INEXACT);
    return whole;
}

long double fminl(long double x, long double y) {
    return isnan(x) || isless(y, x) || (y == x && signbit(y)) ? y : x;
}

long double fmaxl(long double x, long double y) {
    return isnan(x) || isgreater(y, x) || (y == x && signbit(x)) ? y : x;
}

long double sqrtl(long double x) {
    if (isless(x, 0))
        return __mcc_domain_error(0);
    struct number number = unpack_quad(x);
    if (number.kind == FINITE) {
        /* To two bits more than the format keeps. Each step divides to find as many bits again as there are, which
           gives at most one too much (Zimmermann, "Karatsuba Square Root"). */
        enum { ROOT_BITS = 115 };
        uint128 pending = number.significand >> !(number.exponent & 1), root = 1;
        __int128 rest = (pending >> 126) - 1;
        pending <<= 2;
        for (int known = 1; known < ROOT_BITS; known *= 2) {
            int more = known < 64 ? known : ROOT_BITS - 64;
            unsigned long first = (unsigned long)(pending >> 64) >> (64 - more);
            unsigned long second = (unsigned long)(pending >> 64) << more >> (64 - more);
            pending <<= 2 * more;
            uint128 dividend = rest << more | first;
            unsigned long digits = dividend / (2 * root);
            rest = ((dividend - 2 * root * digits) << more | second) - (uint128)digits * digits;
            root = (root << more) + digits;
            if (rest < 0)
                rest += 2 * --root + 1;
        }
        number.significand = root << (128 - ROOT_BITS) | (rest != 0);
        number.exponent >>= 1;
    }
    return pack_quad(number);
}

/* A term of fmal's sum: 256 bits, the top one worth 2^exponent. */
struct wide {
    uint128 high, low;
    int exponent;
    bool negative;
};

/* Raises the exponent, keeping a sticky last bit. */
static void align(struct wide *term, int exponent) {
    int count = exponent - term->exponent;
    term->exponent = exponent;
    if (count >= 128) {
        term->low = shift_sticky(term->high, count - 128) | (term->low != 0);
        term->high = 0;
    } else {
        term->low = shift_sticky(term->low, count) | term->high << (128 - count);
        term->high >>= count;
    }
}

long double fmal(long double x, long double y, long double z) {
    struct number a = unpack_quad(x), b = unpack_quad(y), c = unpack_quad(z);
    if (a.kind != FINITE || b.kind != FINITE)
        return x * y + z;
    if (c.kind != FINITE)
        return c.kind == ZERO ? x * y : z + z;

    struct wide product = {multiply_high(a.significand, b.significand), a.significand * b.significand,
                           a.exponent + b.exponent + 1, a.negative != b.negative};
    struct wide addend = {c.significand, 0, c.exponent, c.negative};
    c.exponent = 1 + (product.exponent > addend.exponent ? product.exponent : addend.exponent);
    align(&product, c.exponent);
    align(&addend, c.exponent);

    bool product_is_larger = product.high != addend.high ? product.high > addend.high : product.low > addend.low;
    const struct wide *large = product_is_larger ? &product : &addend, *small = product_is_larger ? &addend : &product;
    bool opposed = large->negative != small->negative;
    uint128 low = opposed ? large->low - small->low : large->low + small->low;
    uint128 high =
        opposed ? large->high - small->high - (low > large->low) : large->high + small->high + (low < large->low);
    if (!high && !low)
        return z - z;

    int shift = high ? leading_zeros(high) : 128;
    c.significand = high ? high << shift | low >> 1 >> (127 - shift) | (low << shift != 0) : low;
    c.exponent -= shift;
    c.negative = large->negative;
    return pack_quad(c);
}
