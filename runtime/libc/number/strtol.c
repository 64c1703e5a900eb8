/* Text to integers (C17 7.22.1.4). `long`, `long long` and `intmax_t` are one size. */
#include "../internal.h"

/* 36 or more for what is no digit in any base. */
unsigned __digit_value(unsigned character) {
    if (IS_DIGIT(character))
        return character - '0';
    unsigned letter = (character | 0x20) - 'a';
    return letter < 26 ? letter + 10 : 36;
}

enum { SIGNED = 1, BINARY_PREFIX = 2 };

static unsigned long parse(const char *start, char **end, unsigned base, int options) {
    if (base == 1 || base > 36) {
        errno = EINVAL;
        return 0;
    }
    const char *text = start;
    while (IS_SPACE(*text))
        text++;
    bool negative = *text == '-';
    text += negative || *text == '+';
    if (*text == '0') {
        char letter = text[1] | 0x20;
        unsigned named = letter == 'x' ? 16 : letter == 'b' && options & BINARY_PREFIX ? 2 : 0;
        if (named && (!base || base == named) && __digit_value(text[2]) < named) {
            base = named;
            text += 2;
        } else if (!base) {
            base = 8;
        }
    } else if (!base) {
        base = 10;
    }

    const char *digits = text;
    unsigned long value = 0;
    bool overflow = false;
    for (;; text++) {
        unsigned digit = (unsigned)*text - '0';
        if (digit > 9 && base > 10)
            digit = __digit_value(*text);
        if (digit >= base)
            break;
        /* Below 2^58, a step in any base is safe. */
        if (value >> 58 && value > (ULONG_MAX - digit) / base)
            overflow = true;
        value = value * base + digit;
    }
    if (end)
        *end = (char *)(text == digits ? start : text);
    unsigned long limit = options & SIGNED ? (unsigned long)LONG_MAX + negative : ULONG_MAX;
    if (overflow || value > limit) {
        errno = ERANGE;
        return limit;
    }
    return negative ? -value : value;
}

long strtol(const char *text, char **end, int base) {
    return parse(text, end, base, SIGNED);
}
ALIAS(strtoll, strtol);
ALIAS(strtoimax, strtol);

unsigned long strtoul(const char *text, char **end, int base) {
    return parse(text, end, base, 0);
}
ALIAS(strtoull, strtoul);
ALIAS(strtoumax, strtoul);

/* C23 adds the prefix 0b; the headers of glibc 2.38 and later ask for it by these names. */
long __isoc23_strtol(const char *text, char **end, int base) {
    return parse(text, end, base, SIGNED | BINARY_PREFIX);
}
ALIAS(__isoc23_strtoll, __isoc23_strtol);
ALIAS(__isoc23_strtoimax, __isoc23_strtol);

unsigned long __isoc23_strtoul(const char *text, char **end, int base) {
    return parse(text, end, base, BINARY_PREFIX);
}
ALIAS(__isoc23_strtoull, __isoc23_strtoul);
ALIAS(__isoc23_strtoumax, __isoc23_strtoul);

long atol(const char *text) {
    return parse(text, NULL, 10, SIGNED);
}
ALIAS(atoll, atol);

int atoi(const char *text) {
    return (int)parse(text, NULL, 10, SIGNED);
}
