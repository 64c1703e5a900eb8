/* The engines behind the printf and scanf families.
 *
 * The wide functions use them too: they pass the format in UTF-8, and have widths and counts taken
 * in characters instead of bytes. */
#pragma once

#include "stream.h"

enum conversion_flag {
    LEFT_JUSTIFY = 1,
    SHOW_PLUS = 2,
    SHOW_SPACE = 4,
    ALTERNATE_FORM = 8,
    PAD_WITH_ZEROS = 16,
};

/* A conversion specification of printf. */
struct conversion {
    int flags, width;
    int precision;                                    /* negative if there is none */
    int size;                                         /* from __read_size */
    int position, width_position, precision_position; /* of arguments, from 1; or one of the two below */
    int highest_position;
    char letter;
};
enum { NO_ARGUMENT = -1, NEXT_ARGUMENT = 0 };

struct printer {
    struct sink *sink;
    size_t count;
    bool wide;
    struct conversion conversion;
};

/* A length modifier is known by the size of the integer that it names. `L` and `ll` act alike. */
enum { SIZE_DEFAULT = 4, SIZE_LONG = 8, SIZE_LONG_LONG = 9 };

/* Sets of conversion letters. */
#define BIT(letter) (1UL << ((letter) - 'A'))
#define IS_ONE_OF(letter, set) ((unsigned)(letter) - 'A' < LONG_BIT && (set) >> ((letter) - 'A') & 1)
#define FLOAT_LETTERS (BIT('a') | BIT('e') | BIT('f') | BIT('g') | BIT('A') | BIT('E') | BIT('F') | BIT('G'))

/* conversion.c */
const char *__read_size(const char *format, int *size);
const char *__read_count(const char *format, int *count);
const char *__read_conversion(const char *format, struct conversion *conversion);
void __store_integer(void *to, int size, unsigned long value);

/* format.c */
int __format(struct sink *sink, bool wide, const char *format, va_list arguments);
void __print(struct printer *printer, const char *data, size_t size);
void __print_repeated(struct printer *printer, char byte, long count);
long __print_field_start(struct printer *printer, const char *prefix, size_t prefix_length, size_t body_length);
char *__decimal_digits(char *end, unsigned long value);

/* format_float.c */
struct float_format;
void __print_float(struct printer *printer, uint128_t bits, const struct float_format *format);

/* scan.c */
int __scan(FILE *stream, bool wide, const char *format, va_list arguments);
int __scan_string(const char *text, bool wide, const char *format, va_list arguments);

/* Writes the sign that the conversion asks for, if any, and returns its length. */
INLINE size_t write_sign(char *to, bool negative, int flags) {
    *to = negative ? '-' : flags & SHOW_PLUS ? '+' : ' ';
    return negative || flags & (SHOW_PLUS | SHOW_SPACE);
}

/* The names by which glibc's headers call a member of the scanf family. */
#define SCANF_ALIASES(name)       \
    ALIAS(__isoc99_##name, name); \
    ALIAS(__isoc23_##name, name)
