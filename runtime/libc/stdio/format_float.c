/* The conversions %a, %e, %f and %g: exact, and rounded once in the current mode. */
#include "format.h"
#include "../number/big.h"

/* log10(2) * 2^32, rounded down. */
#define LOG10_OF_2 1292913986L
enum { DIGITS_PER_LIMB = 9, LIMB_POWER_OF_TEN = 1000000000, DEFAULT_PRECISION = 6 };

/* The magnitude significand * 2^exponent. */
struct binary {
    uint128_t significand;
    long exponent;
    bool negative;
};

/* Digits, which zeros continue on both sides, and the number of them that precede the point. */
struct digits {
    char *first;
    long count, point;
};

/* The digits of a value, to be printed between a prefix and an exponent. */
struct layout {
    struct digits digits;
    long places;
    char prefix[3];
    size_t prefix_length;
    char exponent_letter; /* zero for none */
    long exponent;
};

/* Prints the digits whose indices are in [from, to). */
static void print_range(struct printer *printer, const struct digits *digits, long from, long to) {
    if (from < 0) {
        __print_repeated(printer, '0', LESSER(to, 0) - from);
        from = 0;
    }
    long stored = LESSER(to, digits->count) - from;
    if (stored > 0) {
        __print(printer, digits->first + from, stored);
        from += stored;
    }
    if (from < to)
        __print_repeated(printer, '0', to - from);
}

static void print_layout(struct printer *printer, const struct layout *layout) {
    char suffix[8], *suffix_end = suffix + sizeof suffix, *suffix_start = suffix_end;
    if (layout->exponent_letter) {
        suffix_start = __decimal_digits(suffix_end, layout->exponent < 0 ? -layout->exponent : layout->exponent);
        while (suffix_end - suffix_start < ((layout->exponent_letter | 0x20) == 'e' ? 2 : 1))
            *--suffix_start = '0';
        *--suffix_start = layout->exponent < 0 ? '-' : '+';
        *--suffix_start = layout->exponent_letter;
    }
    long point = layout->digits.point, whole = GREATER(point, 1);
    bool has_point = layout->places || printer->conversion.flags & ALTERNATE_FORM;
    size_t length = whole + has_point + layout->places + (suffix_end - suffix_start);

    long padding = __print_field_start(printer, layout->prefix, layout->prefix_length, length);
    print_range(printer, &layout->digits, point - whole, point);
    if (has_point) {
        __print(printer, ".", 1);
        print_range(printer, &layout->digits, point, point + layout->places);
    }
    if (layout->exponent_letter)
        __print(printer, suffix_start, suffix_end - suffix_start);
    __print_repeated(printer, ' ', padding);
}

static void drop_trailing_zeros(struct digits *digits) {
    while (digits->count && digits->first[digits->count - 1] == '0')
        digits->count--;
}

/* Keeps `kept` digits. `inexact` says that others, not all zero, follow those stored. */
static void round_digits(struct digits *digits, long kept, bool inexact, bool negative) {
    if (kept >= digits->count)
        return;
    char *first = digits->first, dropped = first[kept];
    for (long index = kept + 1; index < digits->count; index++)
        inexact |= first[index] != '0';
    digits->count = kept;
    if (!__rounds_up(negative, kept && first[kept - 1] & 1, dropped >= '5',
                     inexact || (dropped != '5' && dropped != '0')))
        return;
    while (kept && first[kept - 1] == '9')
        kept--;
    if (kept) {
        first[kept - 1]++;
        digits->count = kept;
    } else {
        *digits = (struct digits){"1", 1, digits->point + 1};
    }
}

/* Rounds to `precision` places after the point or, if `scientific`, after the first digit.
 * The digits are written backwards from `end`. */
static void to_decimal(const struct binary *value, long precision, bool scientific, char *end, struct digits *digits) {
    struct big big;
    memcpy(big.limbs, &value->significand, sizeof value->significand);
    for (big.length = sizeof value->significand / sizeof(uint32_t); big.length && !big.limbs[big.length - 1];)
        big.length--;
    if (!big.length) {
        *digits = (struct digits){end, 0, 1};
        return;
    }
    /* One more place is needed for rounding; past -exponent places, all digits are zero. */
    long places = precision + 1;
    if (scientific)
        places -= (big_bit_length(&big) - 1 + value->exponent) * LOG10_OF_2 >> 32;
    places = LESSER(places, GREATER(-value->exponent, 0));
    bool inexact = __big_scale(&big, places, value->exponent + places);

    char *first = end;
    while (big.length > 2) {
        char *group = first - DIGITS_PER_LIMB;
        first = __decimal_digits(first, __big_divide(&big, LIMB_POWER_OF_TEN));
        while (first != group)
            *--first = '0';
    }
    if (big.length)
        first = __decimal_digits(first, big.limbs[0] | (big.length > 1 ? (uint64_t)big.limbs[1] << LIMB_BITS : 0));
    else
        *--first = '0';
    *digits = (struct digits){first, end - first, end - first - places};
    round_digits(digits, precision + (scientific ? 1 : digits->point), inexact, value->negative);
}

static void print_decimal(struct printer *printer, const struct binary *value, struct layout *layout) {
    char buffer[BIG_LIMBS * (DIGITS_PER_LIMB + 1)];
    const struct conversion *conversion = &printer->conversion;
    struct digits *digits = &layout->digits;
    char style = conversion->letter | 0x20;
    long places = conversion->precision < 0 ? DEFAULT_PRECISION : conversion->precision;
    if (style == 'g' && places)
        places--;
    to_decimal(value, places, style != 'f', buffer + sizeof buffer, digits);

    long exponent = digits->point - 1;
    if (style == 'e' || (style == 'g' && (exponent < -4 || exponent > places))) {
        layout->exponent_letter = conversion->letter & 0x20 ? 'e' : 'E';
        layout->exponent = exponent;
        digits->point = 1;
    } else if (style == 'g') {
        places -= exponent;
    }
    if (style == 'g' && !(conversion->flags & ALTERNATE_FORM)) {
        drop_trailing_zeros(digits);
        places = GREATER(digits->count - digits->point, 0);
    }
    layout->places = places;
    print_layout(printer, layout);
}

static void print_hexadecimal(struct printer *printer, const struct binary *value, int fraction_bits,
                              struct layout *layout) {
    char buffer[32];
    bool capitals = printer->conversion.letter == 'A';
    long precision = printer->conversion.precision, count = fraction_bits / 4 + 1;
    uint128_t significand = value->significand;
    layout->exponent = significand ? value->exponent + fraction_bits : 0;
    if (precision >= 0 && precision + 1 < count) {
        bool half = false, rest = false;
        for (long bits = 4 * (count - precision - 1); bits; bits--, significand >>= 1) {
            rest |= half;
            half = significand & 1;
        }
        significand += __rounds_up(value->negative, significand & 1, half, rest);
        count = precision + 1;
    }
    for (long index = count; index--; significand >>= 4)
        buffer[index] = (capitals ? "0123456789ABCDEF" : "0123456789abcdef")[(size_t)significand & 15];

    layout->digits = (struct digits){buffer, count, 1};
    drop_trailing_zeros(&layout->digits);
    layout->places = precision >= 0 ? precision : GREATER(layout->digits.count - 1, 0);
    layout->prefix[layout->prefix_length++] = '0';
    layout->prefix[layout->prefix_length++] = capitals ? 'X' : 'x';
    layout->exponent_letter = capitals ? 'P' : 'p';
    print_layout(printer, layout);
}

/* Bits above the format's own are ignored. */
void __print_float(struct printer *printer, uint128_t bits, const struct float_format *format) {
    struct conversion *conversion = &printer->conversion;
    uint128_t leading_one = (uint128_t)1 << format->fraction_bits;
    unsigned upper = (unsigned)(bits >> format->fraction_bits), all_ones = (1U << format->exponent_bits) - 1;
    long biased = upper & all_ones;
    struct binary value = {
        .significand = bits & (leading_one - 1),
        .exponent = GREATER(biased, 1) - EXPONENT_BIAS(format) - format->fraction_bits,
        .negative = upper >> format->exponent_bits & 1,
    };
    struct layout layout;
    layout.prefix_length = write_sign(layout.prefix, value.negative, conversion->flags);
    layout.exponent_letter = 0;

    if (biased == all_ones) {
        bool lower_case = conversion->letter & 0x20;
        conversion->flags &= ~(PAD_WITH_ZEROS | ALTERNATE_FORM);
        layout.digits = (struct digits){value.significand ? lower_case ? "nan" : "NAN"
                                        : lower_case      ? "inf"
                                                          : "INF",
                                        3, 3};
        layout.places = 0;
        print_layout(printer, &layout);
        return;
    }
    if (biased)
        value.significand |= leading_one;
    if ((conversion->letter | 0x20) == 'a')
        print_hexadecimal(printer, &value, format->fraction_bits, &layout);
    else
        print_decimal(printer, &value, &layout);
}
