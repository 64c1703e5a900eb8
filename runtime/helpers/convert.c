/* The conversions that have no instruction: those of long double and of __int128.
   Names use GCC's modes: hf, sf, df and tf are floats of 16 to 128 bits; si, di and ti integers of 32 to 128. */
#include "soft_float.h"

typedef union {
    _Float16 value;
    unsigned short bits;
} hf_union;
typedef union {
    float value;
    unsigned bits;
} sf_union;
typedef union {
    double value;
    unsigned long bits;
} df_union;
typedef union quad tf_union;

#define hf_FORMAT BINARY16
#define sf_FORMAT BINARY32
#define df_FORMAT BINARY64
#define tf_FORMAT BINARY128

#define TYPE(mode) __typeof__(((mode##_union *)0)->value)
#define UNPACK(mode, x) unpack((mode##_union){.value = x}.bits, mode##_FORMAT)
#define PACK(mode, number) (mode##_union){.bits = pack(number, mode##_FORMAT)}.value

INLINE struct number from_integer(uint128 value, bool negative, int width) {
    return (struct number){(negative ? -value : value) << (128 - width), width - 1, value ? FINITE : ZERO, negative};
}

/* Truncates. Like the hardware, saturates what is out of range and turns NaN into zero. */
static uint128 to_integer(const struct number *number, int width, bool is_signed) {
    uint128 limit = ~(uint128)0 >> (128 - width + is_signed);
    if (number->negative)
        limit = is_signed ? limit + 1 : 0;

    uint128 magnitude = 0;
    if (number->kind == NOT_A_NUMBER) {
        raise_exceptions(FE_INVALID);
    } else if (number->kind != ZERO) {
        bool huge = number->kind == INFINITE || number->exponent > 127;
        if (!huge && number->exponent >= 0)
            magnitude = number->significand >> (127 - number->exponent);
        if (huge || magnitude > limit) {
            magnitude = limit;
            raise_exceptions(FE_INVALID);
        } else if (!magnitude || magnitude << (127 - number->exponent) != number->significand) {
            raise_exceptions(FE_INEXACT);
        }
    }
    return number->negative ? -magnitude : magnitude;
}

#define FLOAT_TO_FLOAT(name, from, to)    \
    TYPE(to) name(TYPE(from) x) {         \
        return PACK(to, UNPACK(from, x)); \
    }

#define FLOAT_TO_INTEGER(name, from, Integer)                               \
    Integer name(TYPE(from) x) {                                            \
        struct number number = UNPACK(from, x);                             \
        return to_integer(&number, 8 * sizeof(Integer), (Integer) - 1 < 1); \
    }

#define INTEGER_TO_FLOAT(name, Integer, to)                         \
    TYPE(to) name(Integer x) {                                      \
        return PACK(to, from_integer(x, x < 1 && x, 8 * sizeof x)); \
    }

#define WITH_LONG_DOUBLE(mode)                    \
    FLOAT_TO_FLOAT(__extend##mode##tf2, mode, tf) \
    FLOAT_TO_FLOAT(__trunctf##mode##2, tf, mode)

#define WITH_INTEGER(mode, integer_mode, Integer)                          \
    FLOAT_TO_INTEGER(__fix##mode##integer_mode, mode, Integer)             \
    FLOAT_TO_INTEGER(__fixuns##mode##integer_mode, mode, unsigned Integer) \
    INTEGER_TO_FLOAT(__float##integer_mode##mode, Integer, mode)           \
    INTEGER_TO_FLOAT(__floatun##integer_mode##mode, unsigned Integer, mode)

WITH_LONG_DOUBLE(hf)
WITH_LONG_DOUBLE(sf)
WITH_LONG_DOUBLE(df)
WITH_INTEGER(tf, si, int)
WITH_INTEGER(tf, di, long)
WITH_INTEGER(tf, ti, __int128)
WITH_INTEGER(hf, ti, __int128)
WITH_INTEGER(sf, ti, __int128)
WITH_INTEGER(df, ti, __int128)
