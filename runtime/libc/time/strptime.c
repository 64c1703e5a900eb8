/* Text to broken-down time (POSIX strptime). */
#include "calendar.h"

/* Values that take effect only when the whole format has been read; -1 if not given. */
struct pending {
    int century, year_of_century, hour_of_half_day, afternoon, day_of_year, week, first_weekday;
    bool has_date, has_weekday, has_month_and_day;
};

static const char *skip_space(const char *text) {
    while (IS_SPACE(*text))
        text++;
    return text;
}

/* Takes no more digits than `most` has. Stores the value less `origin`. */
static const char *read_number(const char *text, int least, int most, int origin, int *to) {
    text = skip_space(text);
    if (!IS_DIGIT(*text))
        return NULL;
    int value = 0;
    for (int left = most; left && IS_DIGIT(*text) && value * 10 <= most; left /= 10)
        value = value * 10 + (*text++ - '0');
    if (value < least || value > most)
        return NULL;
    *to = value - origin;
    return text;
}

static const char *read_name(const char *text, const char *const *names, int count, int *to) {
    for (int index = 0; index < count; index++) {
        size_t length = strlen(names[index]), short_length = LESSER(length, 3);
        if (!__strncasecmp(text, names[index], short_length)) {
            *to = index;
            return text + (__strncasecmp(text, names[index], length) ? short_length : length);
        }
    }
    return NULL;
}

static const char *read_utc_offset(const char *text, long *to) {
    text = skip_space(text);
    *to = 0;
    if (*text == 'Z')
        return text + 1;
    char sign = *text;
    int hours, minutes = 0;
    if ((sign != '+' && sign != '-') || !(text = read_number(text + 1, 0, 99, 0, &hours)))
        return NULL;
    if (IS_DIGIT(text[*text == ':']))
        text = read_number(text + (*text == ':'), 0, 59, 0, &minutes);
    *to = (sign == '-' ? -1 : 1) * (hours * HOUR + minutes * MINUTE);
    return text;
}

static const char *read_field(const char *text, char letter, struct tm *time, struct pending *pending) {
    pending->has_date |= strchr("bBhCdejmyY", letter) != NULL;
    pending->has_weekday |= strchr("aAuw", letter) != NULL;
    switch (letter) {
    case 'a':
    case 'A':
        return read_name(text, __weekday_names, 7, &time->tm_wday);
    case 'b':
    case 'B':
    case 'h':
        return read_name(text, __month_names, 12, &time->tm_mon);
    case 'C':
        return read_number(text, 0, 99, 0, &pending->century);
    case 'd':
    case 'e':
        pending->has_month_and_day = true;
        return read_number(text, 1, 31, 0, &time->tm_mday);
    case 'H':
    case 'k':
        return read_number(text, 0, 23, 0, &time->tm_hour);
    case 'I':
    case 'l':
        return read_number(text, 1, 12, 0, &pending->hour_of_half_day);
    case 'j':
        return read_number(text, 1, 366, 1, &pending->day_of_year);
    case 'm':
        return read_number(text, 1, 12, 1, &time->tm_mon);
    case 'M':
        return read_number(text, 0, 59, 0, &time->tm_min);
    case 'n':
    case 't':
        return skip_space(text);
    case 'p':
        return read_name(text, (const char *const[]){"AM", "PM"}, 2, &pending->afternoon);
    case 's': {
        char *end;
        return IS_DIGIT(*text) && localtime_r(&(time_t){strtol(text, &end, 10)}, time) ? end : NULL;
    }
    case 'S':
        return read_number(text, 0, 61, 0, &time->tm_sec);
    case 'u':
        text = read_number(text, 1, 7, 0, &time->tm_wday);
        time->tm_wday %= 7;
        return text;
    case 'U':
    case 'W':
        pending->first_weekday = letter == 'W';
        return read_number(text, 0, 53, 0, &pending->week);
    case 'w':
        return read_number(text, 0, 6, 0, &time->tm_wday);
    case 'y':
        return read_number(text, 0, 99, 0, &pending->year_of_century);
    case 'Y':
        return read_number(text, 0, 9999, BASE_YEAR, &time->tm_year);
    case 'z':
        return read_utc_offset(text, &time->tm_gmtoff);
    case 'Z':
        text = skip_space(text);
        return text + strcspn(text, " \t\n");
    case '%':
        return *text == '%' ? text + 1 : NULL;
    default:
        return NULL;
    }
}

static const char *read_format(const char *text, const char *format, struct tm *time, struct pending *pending) {
    for (; text && *format; format++) {
        if (IS_SPACE(*format)) {
            text = skip_space(text);
        } else if (*format != '%') {
            text = *text == *format ? text + 1 : NULL;
        } else {
            format += 1 + strspn(format + 1, "_-^#0123456789EO");
            const char *composite = __composite_format(*format);
            text = composite ? read_format(text, composite, time, pending) : read_field(text, *format, time, pending);
        }
    }
    return text;
}

static void complete_date(struct tm *time, struct pending *pending) {
    long year = (long)time->tm_year + BASE_YEAR, new_year = __first_day_of(year, 0);
    if (pending->week >= 0 && pending->has_weekday && pending->day_of_year < 0)
        pending->day_of_year = (int)(floor_modulo(pending->first_weekday - WEEKDAY_OF(new_year), 7) +
                                     7 * (pending->week - 1) + floor_modulo(time->tm_wday - pending->first_weekday, 7));
    if (pending->day_of_year >= 0 && !pending->has_month_and_day) {
        long day = new_year + pending->day_of_year;
        for (time->tm_mon = 11; __first_day_of(year, time->tm_mon) > day;)
            time->tm_mon--;
        time->tm_mday = (int)(day - __first_day_of(year, time->tm_mon)) + 1;
    }
    long day = __first_day_of(year, time->tm_mon) + time->tm_mday - 1;
    time->tm_yday = (int)(day - new_year);
    if (!pending->has_weekday)
        time->tm_wday = WEEKDAY_OF(day);
}

char *strptime(const char *text, const char *format, struct tm *time) {
    struct pending pending = {-1, -1, -1, -1, -1, -1, -1, false, false, false};
    if (!(text = read_format(text, format, time, &pending)))
        return NULL;
    if (pending.hour_of_half_day >= 0)
        time->tm_hour = pending.hour_of_half_day % 12 + (pending.afternoon > 0 ? 12 : 0);
    if (pending.century >= 0)
        time->tm_year = pending.century * 100 + GREATER(pending.year_of_century, 0) - BASE_YEAR;
    else if (pending.year_of_century >= 0)
        time->tm_year = pending.year_of_century + (pending.year_of_century < 69 ? 100 : 0);
    if (pending.has_date)
        complete_date(time, &pending);
    return (char *)text;
}
