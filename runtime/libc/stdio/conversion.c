/* The syntax of conversion specifications (C17 7.21.6.1p4, with the `n$` of POSIX). */
#include "format.h"

/* Reads digits, if there are any; a count beyond INT_MAX becomes INT_MAX. */
const char *__read_count(const char *format, int *count) {
    long value = 0;
    for (; IS_DIGIT(*format); format++)
        value = LESSER(value * 10 + (*format - '0'), INT_MAX);
    *count = (int)value;
    return format;
}

const char *__read_size(const char *format, int *size) {
    switch (*format) {
    case 'h':
        *size = format[1] == 'h' ? sizeof(char) : sizeof(short);
        return format + 1 + (format[1] == 'h');
    case 'l':
        *size = format[1] == 'l' ? SIZE_LONG_LONG : SIZE_LONG;
        return format + 1 + (format[1] == 'l');
    case 'L':
    case 'q':
        *size = SIZE_LONG_LONG;
        return format + 1;
    case 'j':
    case 't':
    case 'z':
        *size = SIZE_LONG;
        return format + 1;
    case 'w': {
        bool fast = format[1] == 'f';
        format = __read_count(format + 1 + fast, size);
        *size = fast && *size > CHAR_BIT ? SIZE_LONG : *size / CHAR_BIT;
        return format;
    }
    default:
        *size = SIZE_DEFAULT;
        return format;
    }
}

void __store_integer(void *to, int size, unsigned long value) {
    memcpy(to, &value, LESSER(size, SIZE_LONG)); /* the low bytes come first */
}

static const char *read_position(const char *format, int *position, struct conversion *conversion) {
    const char *end = __read_count(format, position);
    if (*end != '$' || !*position) {
        *position = NEXT_ARGUMENT;
        return format;
    }
    conversion->highest_position = GREATER(conversion->highest_position, *position);
    return end + 1;
}

INLINE int flag_of(char character) {
    switch (character) {
    case '-':
        return LEFT_JUSTIFY;
    case '+':
        return SHOW_PLUS;
    case ' ':
        return SHOW_SPACE;
    case '#':
        return ALTERNATE_FORM;
    case '0':
        return PAD_WITH_ZEROS;
    default:
        return 0;
    }
}

/* `format` follows the percent sign. Returns the place of the conversion's letter. */
const char *__read_conversion(const char *format, struct conversion *conversion) {
    conversion->flags = conversion->width = conversion->highest_position = 0;
    conversion->precision = -1;
    conversion->position = NEXT_ARGUMENT;
    conversion->width_position = conversion->precision_position = NO_ARGUMENT;
    if (*format <= '9') {
        if (*format > '0')
            format = read_position(format, &conversion->position, conversion);
        /* The flag ' groups digits, which the C locale does not do. */
        for (int flag; (flag = flag_of(*format)) || *format == '\''; format++)
            conversion->flags |= flag;
        if (*format == '*')
            format = read_position(format + 1, &conversion->width_position, conversion);
        else
            format = __read_count(format, &conversion->width);
        if (*format == '.' && format[1] == '*')
            format = read_position(format + 2, &conversion->precision_position, conversion);
        else if (*format == '.')
            format = __read_count(format + 1, &conversion->precision);
    }
    format = __read_size(format, &conversion->size);
    conversion->letter = *format;
    return format;
}
