/* The scanf engine (C17 7.21.6.2). It looks one byte ahead, and never pushes more back. */
#include "format.h"
#include "../wide/multibyte.h"

enum outcome { MATCHED, MISMATCH, NO_INPUT };

/* Bytes that collect on the stack, and move to the heap if there are many. */
struct text {
    char *data;
    size_t length, capacity;
    bool exhausted;
    char initial[128];
};

struct scanner {
    FILE *stream;
    bool wide;
    size_t count; /* of what has been consumed */
    size_t room;  /* left in the field */
    int next;     /* the byte that the field continues with, or EOF */
    struct text field;
};

static bool grow(struct text *text) {
    bool on_heap = text->data != text->initial;
    char *grown = realloc(on_heap ? text->data : NULL, 2 * text->capacity);
    if (!grown)
        return !(text->exhausted = true);
    text->data = on_heap ? grown : memcpy(grown, text->initial, text->length);
    text->capacity *= 2;
    return true;
}

INLINE void append(struct text *text, char byte) {
    if (text->length < text->capacity || grow(text))
        text->data[text->length++] = byte;
}

/* Moves the next byte into the field. */
static void take(struct scanner *scanner) {
    FILE *stream = scanner->stream;
    append(&scanner->field, *stream->read_next++);
    scanner->count++;
    scanner->next = --scanner->room ? stream_peek(stream) : EOF;
}

/* Takes as much of a lower-case word as comes next, in either case. Tells whether that was all. */
static bool take_word(struct scanner *scanner, const char *word) {
    for (; *word && TO_LOWER(scanner->next) == *word; word++)
        take(scanner);
    return !*word;
}

INLINE void take_sign(struct scanner *scanner) {
    if (scanner->next == '-' || scanner->next == '+')
        take(scanner);
}

static bool take_digits(struct scanner *scanner, unsigned base) {
    size_t start = scanner->count;
    while (base <= 10 ? (unsigned)scanner->next - '0' < base : __digit_value(scanner->next) < base)
        take(scanner);
    return scanner->count != start;
}

static int skip_space(struct scanner *scanner) {
    FILE *stream = scanner->stream;
    for (;; stream->read_next++, scanner->count++) {
        int byte = stream_peek(stream);
        if (!IS_SPACE(byte))
            return byte;
    }
}

static enum outcome scan_integer(struct scanner *scanner, char letter, int size, void *to) {
    unsigned base = letter == 'i'                    ? 0
                    : letter == 'o'                  ? 8
                    : letter == 'b'                  ? 2
                    : letter == 'd' || letter == 'u' ? 10
                                                     : 16;
    if (letter == 'p' && scanner->next == '(') {
        if (!take_word(scanner, "(nil)"))
            return MISMATCH;
    } else {
        take_sign(scanner);
        bool zero = scanner->next == '0';
        if (zero) {
            take(scanner);
            if ((!base || base == 16) && take_word(scanner, "x"))
                base = 16;
            else if (base == 2 && take_word(scanner, "b"))
                scanner->field.length--;
        }
        base = base ? base : zero ? 8 : 10;
        if (!take_digits(scanner, base) && !zero)
            return MISMATCH;
    }
    append(&scanner->field, 0);
    if (to && !scanner->field.exhausted) {
        const char *digits = scanner->field.data;
        __store_integer(to, letter == 'p' ? SIZE_LONG : size,
                        letter == 'd' || letter == 'i' ? (unsigned long)strtol(digits, NULL, base)
                                                       : strtoul(digits, NULL, base));
    }
    return MATCHED;
}

/* Like glibc, accepts a number whose exponent has no digits. */
static bool take_float(struct scanner *scanner) {
    take_sign(scanner);
    if (TO_LOWER(scanner->next) == 'i')
        return take_word(scanner, "inf") && (TO_LOWER(scanner->next) != 'i' || take_word(scanner, "inity"));
    if (TO_LOWER(scanner->next) == 'n') {
        if (!take_word(scanner, "nan"))
            return false;
        if (!take_word(scanner, "("))
            return true;
        while (take_digits(scanner, 36) || take_word(scanner, "_"))
            continue;
        return take_word(scanner, ")");
    }
    bool zero = take_word(scanner, "0"), hexadecimal = zero && take_word(scanner, "x");
    bool digits = take_digits(scanner, hexadecimal ? 16 : 10) || (zero && !hexadecimal);
    if (take_word(scanner, "."))
        digits |= take_digits(scanner, hexadecimal ? 16 : 10);
    if (digits && take_word(scanner, hexadecimal ? "p" : "e")) {
        take_sign(scanner);
        take_digits(scanner, 10);
    }
    return digits;
}

static enum outcome scan_float(struct scanner *scanner, int size, void *to) {
    if (!take_float(scanner))
        return MISMATCH;
    append(&scanner->field, 0);
    if (!to || scanner->field.exhausted)
        return MATCHED;
    if (size == SIZE_LONG_LONG)
        *(long double *)to = strtold(scanner->field.data, NULL);
    else if (size == SIZE_LONG)
        *(double *)to = strtod(scanner->field.data, NULL);
    else
        *(float *)to = strtof(scanner->field.data, NULL);
    return MATCHED;
}

/* The characters that %c, %s or %[ accepts. */
struct set {
    const char *list, *list_end; /* between the brackets, after any ^ */
    bool negated;
    bool bytes[UCHAR_MAX + 1]; /* listed; if the format is wide, only those of ASCII count */
};

static wchar_t read_member(const char **list, bool wide) {
    wchar_t member = (unsigned char)**list;
    *list += wide ? __utf8_decode(&member, *list, UTF8_LONGEST, &(mbstate_t){0}) : 1;
    return member;
}

/* Marks the listed bytes, and tells whether `wanted` is listed. */
static bool walk_list(struct set *set, bool wide, wchar_t wanted) {
    bool found = false;
    for (const char *next = set->list; next < set->list_end;) {
        wchar_t first = read_member(&next, wide), last = first;
        if (*next == '-' && next + 1 < set->list_end) {
            const char *after = next + 1;
            wchar_t bound = read_member(&after, wide);
            if (bound >= first) {
                last = bound;
                next = after;
            }
        }
        found |= wanted >= first && wanted <= last;
        for (wchar_t member = first; member <= LESSER(last, UCHAR_MAX); member++)
            set->bytes[member] = true;
    }
    return found;
}

/* `format` is at the conversion's letter. Returns its last character, or null if ] is missing. */
static const char *read_set(const char *format, bool wide, struct set *set) {
    memset(set->bytes, 0, sizeof set->bytes);
    if (*format == '[') {
        set->negated = format[1] == '^';
        set->list = format + 1 + set->negated;
        if (!*set->list || !(format = set->list_end = strchr(set->list + 1, ']')))
            return NULL;
        walk_list(set, wide, 0);
    } else {
        set->negated = true;
        set->list = set->list_end = NULL;
        if ((*format | 0x20) == 's') {
            memset(set->bytes + '\t', true, '\r' - '\t' + 1);
            set->bytes[' '] = true;
        }
    }
    return format;
}

/* Takes one multibyte character if the set has it. */
static enum outcome take_multibyte(struct scanner *scanner, struct set *set, wchar_t *character) {
    size_t start = scanner->field.length, count = scanner->count, room = scanner->room, size;
    mbstate_t state = {0};
    do {
        int byte = stream_peek(scanner->stream);
        if (byte == EOF)
            return NO_INPUT;
        scanner->stream->read_next++;
        append(&scanner->field, (char)byte);
        size = __utf8_decode(character, &(char){(char)byte}, 1, &state);
    } while (size == INCOMPLETE);
    if (size == INVALID)
        return NO_INPUT;
    if (scanner->wide && walk_list(set, true, *character) == set->negated) {
        while (scanner->field.length > start)
            ungetc((unsigned char)scanner->field.data[--scanner->field.length], scanner->stream);
        return MISMATCH;
    }
    scanner->count = count + (scanner->wide ? 1 : scanner->field.length - start);
    scanner->room = room - 1;
    scanner->next = scanner->room ? stream_peek(scanner->stream) : EOF;
    return MATCHED;
}

/* `to` is an array or, if `allocate`, the pointer that receives one. */
static enum outcome scan_text(struct scanner *scanner, struct set *set, bool to_wide, bool terminate, bool allocate,
                              void *to) {
    struct text *field = &scanner->field;
    size_t characters = 0;
    for (; scanner->next != EOF; characters++) {
        bool multibyte = scanner->next > 0x7f && (scanner->wide || to_wide);
        if (!(multibyte && scanner->wide) && set->bytes[scanner->next] == set->negated)
            break;
        if (multibyte) {
            wchar_t character;
            enum outcome outcome = take_multibyte(scanner, set, &character);
            if (outcome == NO_INPUT)
                return NO_INPUT;
            if (outcome == MISMATCH)
                break;
        } else {
            take(scanner);
        }
        if (!to)
            field->length = 0;
    }
    if (!characters)
        return MISMATCH;
    if (terminate)
        append(field, 0);
    if (!to || field->exhausted)
        return MATCHED;
    size_t size = to_wide ? (characters + terminate) * sizeof(wchar_t) : field->length;
    if (allocate && !(to = *(void **)to = malloc(size)))
        return NO_INPUT;
    if (to_wide)
        __utf8_to_wide(to, field->data, field->length);
    else
        memcpy(to, field->data, size);
    return MATCHED;
}

static void *numbered_argument(va_list arguments, int position) {
    va_list copy;
    va_copy(copy, arguments);
    void *argument = NULL;
    while (position--)
        argument = va_arg(copy, void *);
    va_end(copy);
    return argument;
}

/* Carries out the conversion after a percent sign, and leaves `*format` at its last character. */
static enum outcome convert(struct scanner *scanner, const char **format, va_list *arguments, int *assigned) {
    int position = NEXT_ARGUMENT, width, size;
    const char *next = *format;
    if (IS_DIGIT(*next) && *__read_count(next, &width) == '$')
        next = __read_count(next, &position) + 1;
    bool suppress = *next == '*';
    next = __read_count(next + suppress, &width);
    bool allocate = *next == 'm';
    *format = next = __read_size(next + allocate, &size);
    char letter = *next, lower = TO_LOWER(letter);
    if (!letter)
        return MISMATCH;
    void *to = suppress ? NULL : position ? numbered_argument(*arguments, position) : va_arg(*arguments, void *);
    if (letter == 'n') {
        if (to)
            __store_integer(to, size, scanner->count);
        return MATCHED;
    }

    scanner->field.length = 0;
    scanner->room = width ? (size_t)width : lower == 'c' ? 1 : SIZE_MAX;
    scanner->next = lower == 'c' || letter == '[' ? stream_peek(scanner->stream) : skip_space(scanner);
    if (scanner->next == EOF)
        return NO_INPUT;
    enum outcome outcome = MISMATCH;
    if (IS_ONE_OF(letter, BIT('b') | BIT('d') | BIT('i') | BIT('o') | BIT('p') | BIT('u') | BIT('x') | BIT('X'))) {
        outcome = scan_integer(scanner, letter, size, to);
    } else if (IS_ONE_OF(letter, FLOAT_LETTERS)) {
        outcome = scan_float(scanner, size, to);
    } else if (lower == 'c' || lower == 's' || letter == '[') {
        struct set set;
        if ((*format = read_set(next, scanner->wide, &set)))
            outcome = scan_text(scanner, &set, size >= SIZE_LONG || letter != lower, lower != 'c', allocate, to);
    }
    if (scanner->field.exhausted)
        return NO_INPUT;
    *assigned += to && outcome == MATCHED;
    return outcome;
}

int __scan(FILE *stream, bool wide, const char *format, va_list list) {
    struct scanner scanner;
    scanner.stream = stream;
    scanner.wide = wide;
    scanner.count = 0;
    scanner.field.data = scanner.field.initial;
    scanner.field.capacity = sizeof scanner.field.initial;
    scanner.field.exhausted = false;
    va_list arguments;
    va_copy(arguments, list);

    int assigned = 0;
    enum outcome outcome = MATCHED;
    for (; *format; format++) {
        if (IS_SPACE(*format)) {
            skip_space(&scanner);
        } else if (*format == '%' && *++format != '%') {
            if ((outcome = convert(&scanner, &format, &arguments, &assigned)) != MATCHED)
                break;
        } else {
            int byte = *format == '%' ? skip_space(&scanner) : stream_peek(stream);
            if (byte != (unsigned char)*format) {
                outcome = byte == EOF ? NO_INPUT : MISMATCH;
                break;
            }
            stream->read_next++;
            scanner.count += !wide || !IS_CONTINUATION(byte);
        }
    }
    va_end(arguments);
    if (scanner.field.data != scanner.field.initial)
        free(scanner.field.data);
    return outcome == NO_INPUT && !assigned ? EOF : assigned;
}
