/* For long double, in software, what float and double have instructions for. */
#include "../helpers/soft_float.h"
#include "internal.h"

/* A rounding mode beside those of <fenv.h>. */
enum { TIES_AWAY = 1 };

static long double round_to_whole(long double x, int mode) {
    struct number number;
    __mcc_unpack_quad(&number, x);
    if (number.kind == FINITE && number.exponent < 112) {
        uint128 whole = number.exponent < 0 ? 0 : number.significand >> (127 - number.exponent);
        uint128 dropped = number.exponent < 0 ? shift_sticky(number.significand, -1 - number.exponent)
                                              : number.significand << (number.exponent + 1);
        whole += mode == TIES_AWAY ? dropped >= TOP_BIT
                                   : rounds_away(mode, number.negative, whole & 1, shift_sticky(dropped, 64));
        number.significand = whole;
        number.exponent = 127;
        number.kind = whole ? FINITE : ZERO;
    }
    return __mcc_pack_quad(&number);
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
    if (islessgreater(whole, x))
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
    struct number number;
    __mcc_unpack_quad(&number, x);
    if (number.kind == FINITE) {
        /* One bit of the root from each two of the radicand, to two bits more than the format keeps. */
        enum { ROOT_BITS = 115 };
        uint128 pending = number.significand >> !(number.exponent & 1), root = 0, rest = 0;
        for (int bit = 0; bit < ROOT_BITS; bit++) {
            rest = rest << 2 | pending >> 126;
            pending <<= 2;
            root <<= 1;
            if (rest > 2 * root) {
                rest -= 2 * root + 1;
                root++;
            }
        }
        number.significand = root << (128 - ROOT_BITS) | (rest != 0);
        number.exponent >>= 1;
    }
    return __mcc_pack_quad(&number);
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
    struct number a, b, c;
    __mcc_unpack_quad(&a, x);
    __mcc_unpack_quad(&b, y);
    __mcc_unpack_quad(&c, z);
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
    return __mcc_pack_quad(&c);
}
