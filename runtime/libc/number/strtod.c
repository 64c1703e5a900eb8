/* Text to floating point (C17 7.22.1.3), correctly rounded in every format and mode. */
#include "big.h"

/* Beyond any exponent that a text of real length can bring back into range. */
#define EXPONENT_CEILING (1L << 48)
/* log2(5) * 2^16, rounded up. */
#define LOG2_OF_5 152170

/* The number digits * radix^exponent, and a little more if it is inexact. */
struct reading {
    struct big digits;
    long exponent;
    bool inexact;
};

/* Reads digits with an optional point. Returns null if there is no digit. */
INLINE const char *read_digits(const char *text, unsigned radix, long limit, struct reading *reading) {
    const char *start = text, *point = NULL;
    uint32_t chunk = 0, weight = 1;
    long dropped = 0;
    for (;; text++) {
        if (*text == '.' && !point)
            point = text;
        else if (*text != '0')
            break;
    }
    for (;; text++) {
        unsigned digit = radix == 10 ? (unsigned)*text - '0' : __digit_value(*text);
        if (digit >= radix) {
            if (*text != '.' || point)
                break;
            point = text;
        } else if (--limit >= 0) {
            chunk = chunk * radix + digit;
            weight *= radix;
            if (weight >> 28) {
                __big_multiply_add(&reading->digits, weight, chunk);
                chunk = 0;
                weight = 1;
            }
        } else {
            reading->inexact |= digit != 0;
            dropped++;
        }
    }
    __big_multiply_add(&reading->digits, weight, chunk);
    reading->exponent = dropped - (point ? text - point - 1 : 0);
    return text - start > (point != NULL) ? text : NULL;
}

/* Adds the exponent that follows `letter`, if there is one. */
static const char *read_exponent(const char *text, char letter, long *exponent) {
    if ((*text | 0x20) != letter)
        return text;
    const char *next = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!IS_DIGIT(*next))
        return text;
    long value = 0;
    for (; IS_DIGIT(*next); next++)
        if (value < EXPONENT_CEILING)
            value = value * 10 + (*next - '0');
    *exponent += text[1] == '-' ? -value : value;
    return next;
}

/* Turns a power of ten into a power of two, keeping more bits than the format has. */
static void make_binary(struct reading *reading, const struct float_format *format) {
    long tens = reading->exponent, bits = big_bit_length(&reading->digits);
    long range = EXPONENT_BIAS(format) + format->fraction_bits + 8;
    long clamped = tens > 1 << 20 ? 1 << 20 : GREATER(tens, -(1 << 20));
    long bits_of_fives = clamped * LOG2_OF_5 >> 16, magnitude = bits + bits_of_fives + clamped;
    if (magnitude > range || magnitude < -range) {
        reading->exponent = magnitude - bits; /* the digits no longer matter */
        return;
    }
    long twos = format->fraction_bits + 5 - bits - bits_of_fives;
    reading->inexact |= __big_scale(&reading->digits, tens, twos);
    reading->exponent = tens - twos;
}

static uint128_t infinity_of(const struct float_format *format) {
    return (uint128_t)((1U << format->exponent_bits) - 1) << format->fraction_bits;
}

/* The encoding of the magnitude nearest to digits * 2^exponent. */
static uint128_t encode(struct reading *reading, const struct float_format *format, bool negative) {
    struct big *digits = &reading->digits;
    long bias = EXPONENT_BIAS(format), leading = big_bit_length(digits) - 1 + reading->exponent;
    if (leading > bias) {
        errno = ERANGE;
        return infinity_of(format) - !__rounds_up(negative, true, true, true);
    }
    bool tiny = leading < 1 - bias;
    if (tiny)
        leading = 1 - bias;
    /* Keep one bit below the last place. */
    bool rest = __big_scale(digits, 0, reading->exponent - (leading - format->fraction_bits - 1)) | reading->inexact;
    union {
        uint32_t limbs[4];
        uint128_t value;
    } kept = {.value = 0};
    memcpy(kept.limbs, digits->limbs, digits->length * sizeof(uint32_t));
    bool half = kept.limbs[0] & 1;
    /* The leading one adds the last unit of the exponent field, as does a carry from rounding. */
    uint128_t bits = (kept.value >> 1) + ((uint128_t)(leading + bias - 1) << format->fraction_bits) +
                     __rounds_up(negative, kept.limbs[0] & 2, half, rest);
    if (tiny ? half | rest : leading == bias && bits == infinity_of(format))
        errno = ERANGE;
    return bits;
}

/* Reads "inf", "infinity", "nan" or "nan(payload)". Returns null for anything else. */
static const char *read_name(const char *text, const struct float_format *format, uint128_t *bits) {
    if (!__strncasecmp(text, "inf", 3)) {
        *bits = infinity_of(format);
        return text + (__strncasecmp(text, "infinity", 8) ? 3 : 8);
    }
    if (__strncasecmp(text, "nan", 3))
        return NULL;
    uint128_t quiet = (uint128_t)1 << (format->fraction_bits - 1);
    *bits = infinity_of(format) | quiet;
    text += 3;
    if (*text != '(')
        return text;
    const char *close = text + 1;
    while (__digit_value(*close) < 36 || *close == '_')
        close++;
    if (*close != ')')
        return text;
    char *end;
    unsigned long payload = strtoul(text + 1, &end, 0);
    if (end == close)
        *bits |= payload & (quiet - 1);
    return close + 1;
}

static uint128_t parse(const char *start, char **end, const struct float_format *format) {
    const char *text = start, *next;
    while (IS_SPACE(*text))
        text++;
    bool negative = *text == '-';
    text += negative || *text == '+';

    struct reading reading;
    reading.digits.length = 0;
    reading.inexact = false;
    uint128_t bits = 0;
    if (text[0] == '0' && (text[1] | 0x20) == 'x' && (next = read_digits(text + 2, 16, 32, &reading))) {
        reading.exponent *= 4;
        next = read_exponent(next, 'p', &reading.exponent);
    } else if ((next = read_digits(text, 10, format->longest_decimal, &reading))) {
        next = read_exponent(next, 'e', &reading.exponent);
        make_binary(&reading, format);
    } else if (!(next = read_name(text, format, &bits))) {
        next = start;
        negative = false;
    }
    if (end)
        *end = (char *)next;
    if (reading.digits.length)
        bits = encode(&reading, format, negative);
    if (negative)
        bits |= (uint128_t)1 << (format->fraction_bits + format->exponent_bits);
    return bits;
}

union encoding {
    uint128_t bits;
    float as_float;
    double as_double;
    long double as_long_double;
};

float strtof(const char *text, char **end) {
    return (union encoding){parse(text, end, &__binary32)}.as_float;
}

double strtod(const char *text, char **end) {
    return (union encoding){parse(text, end, &__binary64)}.as_double;
}

long double strtold(const char *text, char **end) {
    return (union encoding){parse(text, end, &__binary128)}.as_long_double;
}

double atof(const char *text) {
    return strtod(text, NULL);
}

ALIAS(strtof32, strtof);
ALIAS(strtof64, strtod);
ALIAS(strtof128, strtold);
