/* The printf engine (C17 7.21.6.1): arguments, fields, integers and strings. */
#include "format.h"
#include "../number/big.h"
#include "../wide/multibyte.h"

enum argument_class { INTEGER, DOUBLE, LONG_DOUBLE, NOTHING };

union argument {
    unsigned long integer;
    void *pointer;
    double as_double;
    long double as_long_double;
    uint128_t bits;
};

struct arguments {
    va_list list;
    union argument *by_position; /* all of them, read when the format first numbers one */
};

void __print(struct printer *printer, const char *data, size_t size) {
    printer->count += printer->wide ? __utf8_count(data, size) : size;
    sink_write(printer->sink, data, size);
}

void __print_repeated(struct printer *printer, char byte, long count) {
    char run[64];
    for (; count > 0; count -= sizeof run)
        __print(printer, memset(run, byte, sizeof run), LESSER((size_t)count, sizeof run));
}

/* Prints the padding and prefix that come before a field's body. Returns the spaces due after it. */
long __print_field_start(struct printer *printer, const char *prefix, size_t prefix_length, size_t body_length) {
    int flags = printer->conversion.flags;
    long padding = printer->conversion.width - (long)(prefix_length + body_length);
    if (padding > 0 && !(flags & (LEFT_JUSTIFY | PAD_WITH_ZEROS)))
        __print_repeated(printer, ' ', padding);
    if (prefix_length)
        __print(printer, prefix, prefix_length);
    if (flags & LEFT_JUSTIFY)
        return padding;
    if (padding > 0 && flags & PAD_WITH_ZEROS)
        __print_repeated(printer, '0', padding);
    return 0;
}

/* Writes backwards from `end`, and nothing for zero. Returns the first digit. */
char *__decimal_digits(char *end, unsigned long value) {
    while (value) {
        unsigned long tens = value / 10;
        *--end = (char)('0' + (value - tens * 10));
        value = tens;
    }
    return end;
}

static void print_integer(struct printer *printer, unsigned long value) {
    struct conversion *conversion = &printer->conversion;
    char letter = conversion->letter, buffer[LONG_BIT], prefix[3];
    char *end = buffer + sizeof buffer, *digits = end;
    size_t prefix_length = 0;
    long precision = conversion->precision;
    if (precision < 0)
        precision = 1;
    else
        conversion->flags &= ~PAD_WITH_ZEROS;

    int unused_bits = conversion->size < SIZE_LONG ? LONG_BIT - conversion->size * CHAR_BIT : 0;
    if (letter == 'd' || letter == 'i') {
        long number = (long)(value << unused_bits) >> unused_bits;
        prefix_length = write_sign(prefix, number < 0, conversion->flags);
        value = number < 0 ? -(unsigned long)number : (unsigned long)number;
        letter = 'u';
    } else {
        value = value << unused_bits >> unused_bits;
    }

    if (letter == 'u') {
        digits = __decimal_digits(end, value);
    } else {
        if (conversion->flags & ALTERNATE_FORM && value && letter != 'o') {
            prefix[prefix_length++] = '0';
            prefix[prefix_length++] = letter;
        }
        const char *alphabet = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
        unsigned shift = letter == 'o' ? 3 : (letter | 0x20) == 'x' ? 4 : 1;
        for (unsigned long mask = (1U << shift) - 1; value; value >>= shift)
            *--digits = alphabet[value & mask];
        if (conversion->flags & ALTERNATE_FORM && letter == 'o')
            precision = GREATER(precision, end - digits + 1);
    }

    long length = end - digits;
    long padding = __print_field_start(printer, prefix, prefix_length, GREATER(precision, length));
    if (precision > length)
        __print_repeated(printer, '0', precision - length);
    __print(printer, digits, length);
    if (padding > 0)
        __print_repeated(printer, ' ', padding);
}

static void print_text(struct printer *printer, const char *text, size_t size) {
    long padding = 0;
    if (printer->conversion.width) {
        printer->conversion.flags &= ~PAD_WITH_ZEROS;
        padding = __print_field_start(printer, NULL, 0, printer->wide ? __utf8_count(text, size) : size);
    }
    __print(printer, text, size);
    if (padding > 0)
        __print_repeated(printer, ' ', padding);
}

static void print_string(struct printer *printer, const char *text) {
    int precision = printer->conversion.precision;
    if (!text)
        text = precision < 0 || precision >= 6 ? "(null)" : "";
    print_text(printer, text,
               precision < 0   ? strlen(text)
               : printer->wide ? __utf8_span(text, precision)
                               : __strnlen(text, precision));
}

/* Prints `count` wide characters, or with SIZE_MAX a string. Fails if one has no encoding. */
static bool print_wide(struct printer *printer, const wchar_t *text, size_t count) {
    char bytes[UTF8_LONGEST];
    bool is_string = count == SIZE_MAX;
    size_t limit = is_string && printer->conversion.precision >= 0 ? (size_t)printer->conversion.precision : SIZE_MAX;
    size_t length = 0, used = 0;
    for (; used < count && length < limit && (text[used] || !is_string); used++) {
        int size = printer->wide ? __utf8_encode(bytes, text[used]) : __locale_encode(bytes, text[used]);
        if (size < 0)
            return false;
        size_t step = printer->wide ? 1 : size;
        if (step > limit - length)
            break;
        length += step;
    }
    printer->conversion.flags &= ~PAD_WITH_ZEROS;
    long padding = __print_field_start(printer, NULL, 0, length);
    for (size_t index = 0; index < used; index++)
        __print(printer, bytes, __utf8_encode(bytes, text[index]));
    __print_repeated(printer, ' ', padding);
    return true;
}

INLINE enum argument_class class_of(const struct conversion *conversion) {
    char letter = conversion->letter;
    if (IS_ONE_OF(letter, FLOAT_LETTERS))
        return conversion->size == SIZE_LONG_LONG ? LONG_DOUBLE : DOUBLE;
    return letter == '%' || letter == 'm' ? NOTHING : INTEGER;
}

/* Every integer and pointer travels in a slot of eight bytes, so one type reads them all. */
INLINE void read_argument(struct arguments *arguments, enum argument_class class, union argument *value) {
    if (class == INTEGER)
        value->integer = va_arg(arguments->list, unsigned long);
    else if (class == DOUBLE)
        value->as_double = va_arg(arguments->list, double);
    else if (class == LONG_DOUBLE)
        value->as_long_double = va_arg(arguments->list, long double);
}

/* Returns the highest position that the format names and, given room, notes each one's class. */
static int survey_positions(const char *format, union argument *classes) {
    int highest = 0;
    struct conversion conversion;
    while ((format = strchr(format, '%')) && *(format = __read_conversion(format + 1, &conversion))) {
        highest = GREATER(highest, conversion.highest_position);
        if (classes && conversion.position)
            classes[conversion.position - 1].integer = class_of(&conversion);
        format++;
    }
    return highest;
}

static void read_all_arguments(struct arguments *arguments, const char *format, union argument *values, int count) {
    arguments->by_position = memset(values, 0, count * sizeof *values);
    survey_positions(format, values);
    for (int index = 0; index < count; index++)
        read_argument(arguments, values[index].integer, &values[index]);
}

static void fetch(struct arguments *arguments, int position, enum argument_class class, union argument *value) {
    if (position == NEXT_ARGUMENT)
        read_argument(arguments, class, value);
    else
        *value = arguments->by_position[position - 1];
}

/* Returns false, with errno set, if the argument cannot be printed. */
static bool convert(struct printer *printer, struct arguments *arguments) {
    struct conversion *conversion = &printer->conversion;
    union argument value;
    enum argument_class class = class_of(conversion);
    if (conversion->width_position != NO_ARGUMENT) {
        fetch(arguments, conversion->width_position, INTEGER, &value);
        int width = (int)value.integer;
        conversion->flags |= width < 0 ? LEFT_JUSTIFY : 0;
        conversion->width = width >= 0 ? width : -GREATER(width, -INT_MAX);
    }
    if (conversion->precision_position != NO_ARGUMENT) {
        fetch(arguments, conversion->precision_position, INTEGER, &value);
        conversion->precision = (int)value.integer;
    }
    fetch(arguments, conversion->position, class, &value);
    if (class == DOUBLE || class == LONG_DOUBLE) {
        __print_float(printer, value.bits, class == DOUBLE ? &__binary64 : &__binary128);
        return true;
    }
    switch (conversion->letter) {
    case 'p':
        if (!value.pointer) {
            print_text(printer, "(nil)", 5);
            return true;
        }
        conversion->letter = 'x';
        conversion->size = SIZE_LONG;
        conversion->flags |= ALTERNATE_FORM;
        /* fall through */
    case 'b':
    case 'B':
    case 'd':
    case 'i':
    case 'o':
    case 'u':
    case 'x':
    case 'X':
        print_integer(printer, value.integer);
        return true;
    case 'c':
    case 'C':
        if (conversion->size >= SIZE_LONG || conversion->letter == 'C')
            return print_wide(printer, &(wchar_t){(wchar_t)value.integer}, 1);
        print_text(printer, (const char *)&value.integer, 1);
        return true;
    case 's':
    case 'S':
        if (value.pointer && (conversion->size >= SIZE_LONG || conversion->letter == 'S'))
            return print_wide(printer, value.pointer, SIZE_MAX);
        print_string(printer, value.pointer);
        return true;
    case 'm':
        print_string(printer, strerror(errno));
        return true;
    case 'n':
        __store_integer(value.pointer, conversion->size, printer->count);
        return true;
    default:
        __print(printer, "%", 1);
        return true;
    }
}

/* Like glibc, prints a conversion with any other letter as it stands. */
#define KNOWN_LETTERS                                                                                        \
    (FLOAT_LETTERS | BIT('b') | BIT('B') | BIT('c') | BIT('C') | BIT('d') | BIT('i') | BIT('m') | BIT('n') | \
     BIT('o') | BIT('p') | BIT('s') | BIT('S') | BIT('u') | BIT('x') | BIT('X'))

int __format(struct sink *sink, bool wide, const char *format, va_list list) {
    struct printer printer;
    printer.sink = sink;
    printer.count = 0;
    printer.wide = wide;
    struct arguments arguments;
    arguments.by_position = NULL;
    va_copy(arguments.list, list);

    const char *next = format;
    while (*next) {
        const char *start = next;
        if (*next != '%') {
            next = __strchrnul(next, '%');
            __print(&printer, start, next - start);
            continue;
        }
        next = __read_conversion(next + 1, &printer.conversion) + 1;
        if (!printer.conversion.letter)
            return __fail(EINVAL);
        if (printer.conversion.highest_position && !arguments.by_position) {
            int count = survey_positions(format, NULL);
            if (count > NL_ARGMAX)
                return __fail(EINVAL);
            read_all_arguments(&arguments, format, alloca(count * sizeof(union argument)), count);
        }
        if (!IS_ONE_OF(printer.conversion.letter, KNOWN_LETTERS) && printer.conversion.letter != '%')
            __print(&printer, start, next - start);
        else if (!convert(&printer, &arguments))
            return -1;
    }
    va_end(arguments.list);
    return printer.count > INT_MAX ? __fail(EOVERFLOW) : (int)printer.count;
}
