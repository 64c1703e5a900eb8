/* Times as text (C17 7.27.3), with the flags and widths of GNU. */
#include "../stdio/format.h"
#include "calendar.h"

const char *const __weekday_names[7] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
const char *const __month_names[12] = {"January", "February", "March",     "April",   "May",      "June",
                                       "July",    "August",   "September", "October", "November", "December"};

#define NAME_IN(names, index) ((unsigned)(index) < COUNT_OF(names) ? names[index] : "?")

const char *__composite_format(char letter) {
    switch (letter) {
    case 'c':
        return "%a %b %e %H:%M:%S %Y";
    case 'D':
    case 'x':
        return "%m/%d/%y";
    case 'F':
        return "%Y-%m-%d";
    case 'r':
        return "%I:%M:%S %p";
    case 'R':
        return "%H:%M";
    case 'T':
    case 'X':
        return "%H:%M:%S";
    default:
        return NULL;
    }
}

/* What a conversion gives: up to `length` characters of text, or a number of that many digits. */
struct field {
    const char *text;
    long number;
    size_t length;
    char padding;
};

#define TEXT(text, limit) ((struct field){text, 0, limit, ' '})
#define NUMBER(number, digits, padding) ((struct field){NULL, number, digits, padding})

static struct field field_of(char letter, const struct tm *time) {
    long year = (long)time->tm_year + BASE_YEAR, days_since_monday = (time->tm_wday + 6L) % 7;
    /* An ISO 8601 week belongs to the year of its Thursday. */
    long thursday = time->tm_yday - days_since_monday + 3;
    switch (letter) {
    case 'a':
    case 'A':
        return TEXT(NAME_IN(__weekday_names, time->tm_wday), letter == 'a' ? 3 : SIZE_MAX);
    case 'b':
    case 'h':
    case 'B':
        return TEXT(NAME_IN(__month_names, time->tm_mon), letter == 'B' ? SIZE_MAX : 3);
    case 'C':
        return NUMBER(floor_divide(year, 100), 2, '0');
    case 'd':
    case 'e':
        return NUMBER(time->tm_mday, 2, letter == 'd' ? '0' : ' ');
    case 'g':
    case 'G':
    case 'V':
        thursday += __first_day_of(year, 0);
        year = __year_of(thursday);
        if (letter == 'V')
            return NUMBER((thursday - __first_day_of(year, 0)) / 7 + 1, 2, '0');
        /* fall through */
    case 'y':
    case 'Y':
        return letter & 0x20 ? NUMBER(floor_modulo(year, 100), 2, '0') : NUMBER(year, 1, '0');
    case 'H':
    case 'k':
        return NUMBER(time->tm_hour, 2, letter == 'H' ? '0' : ' ');
    case 'I':
    case 'l':
        return NUMBER((time->tm_hour + 11L) % 12 + 1, 2, letter == 'I' ? '0' : ' ');
    case 'j':
        return NUMBER(time->tm_yday + 1L, 3, '0');
    case 'm':
        return NUMBER(time->tm_mon + 1L, 2, '0');
    case 'M':
        return NUMBER(time->tm_min, 2, '0');
    case 'n':
        return TEXT("\n", 1);
    case 'p':
        return TEXT(time->tm_hour < 12 ? "AM" : "PM", 2);
    case 'P':
        return TEXT(time->tm_hour < 12 ? "am" : "pm", 2);
    case 's': {
        struct tm copy = *time;
        return NUMBER(mktime(&copy), 1, ' ');
    }
    case 'S':
        return NUMBER(time->tm_sec, 2, '0');
    case 't':
        return TEXT("\t", 1);
    case 'u':
        return NUMBER(days_since_monday + 1, 1, '0');
    case 'U':
        return NUMBER((time->tm_yday + 7L - time->tm_wday) / 7, 2, '0');
    case 'w':
        return NUMBER(time->tm_wday, 1, '0');
    case 'W':
        return NUMBER((time->tm_yday + 7L - days_since_monday) / 7, 2, '0');
    case 'z':
        return time->tm_isdst < 0 ? TEXT("", 0)
                                  : NUMBER(time->tm_gmtoff / HOUR * 100 + time->tm_gmtoff % HOUR / MINUTE, 5, '0');
    case 'Z':
        if (time->tm_zone || time->tm_isdst < 0)
            return TEXT(time->tm_zone ? time->tm_zone : "", SIZE_MAX);
        __load_zone();
        return TEXT(__tzname[time->tm_isdst > 0], SIZE_MAX);
    case '%':
        return TEXT("%", 1);
    default:
        return NUMBER(0, 0, 0);
    }
}

/* Appends a field, or returns null if it leaves no room for the terminator. */
static char *append_field(char *to, char *end, struct field field, size_t width, bool always_signed, bool capitals) {
    char digits[24], *digits_end = digits + sizeof digits, sign = 0;
    size_t length;
    if (field.text) {
        length = __strnlen(field.text, field.length);
    } else {
        char *first =
            __decimal_digits(digits_end, field.number < 0 ? -(unsigned long)field.number : (unsigned long)field.number);
        if (!field.number)
            *--first = '0';
        sign = field.number < 0 ? '-' : always_signed ? '+' : 0;
        if (sign && field.padding != '0') {
            *--first = sign;
            sign = 0;
        }
        field.text = first;
        length = digits_end - first;
        if (field.padding)
            width = GREATER(width, field.length);
    }
    width = GREATER(width, length + (sign != 0));
    if (width >= (size_t)(end - to))
        return NULL;
    memset(to, field.padding ? field.padding : ' ', width - length);
    if (sign)
        *to = sign;
    to += width - length;
    for (const char *next = field.text; length--; next++)
        *to++ = capitals ? TO_UPPER(*next) : *next;
    return to;
}

size_t strftime(char *start, size_t room, const char *format, const struct tm *time) {
    if (!room)
        return 0;
    char *to = start, *end = start + LESSER(room, INT_MAX);
    while (*format) {
        if (*format != '%') {
            *to++ = *format++;
            if (to == end)
                return 0;
            continue;
        }
        const char *percent = format;
        char padding_flag = 0, composite_text[96];
        bool capitals = false;
        for (format++; *format && strchr("_-0^#", *format); format++) {
            if (*format == '^' || *format == '#')
                capitals = true;
            else
                padding_flag = *format;
        }
        int width;
        format = __read_count(format, &width);
        format += *format == 'E' || *format == 'O';
        char letter = *format;
        format += letter != 0;

        const char *composite = __composite_format(letter);
        struct field field =
            composite ? TEXT(composite_text, strftime(composite_text, sizeof composite_text, composite, time))
                      : field_of(letter, time);
        if (!field.padding)
            field = TEXT(percent, format - percent);
        if (padding_flag)
            field.padding = padding_flag == '_' ? ' ' : padding_flag == '0' ? '0' : 0;
        if (!(to = append_field(to, end, field, width, letter == 'z', capitals && letter != 'P')))
            return 0;
    }
    *to = 0;
    return to - start;
}

static char *describe(const struct tm *time, char *text, size_t room) {
    if (time && strftime(text, room, "%c\n", time))
        return text;
    errno = EOVERFLOW;
    return NULL;
}

enum { POSIX_TEXT_SIZE = 26 };

char *asctime_r(const struct tm *time, char *text) {
    return describe(time, text, POSIX_TEXT_SIZE);
}

char *ctime_r(const time_t *time, char *text) {
    return describe(localtime_r(time, &(struct tm){0}), text, POSIX_TEXT_SIZE);
}

char *asctime(const struct tm *time) {
    static char text[96];
    return describe(time, text, sizeof text);
}

char *ctime(const time_t *time) {
    return asctime(localtime(time));
}
