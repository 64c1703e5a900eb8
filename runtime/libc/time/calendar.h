/* The proleptic Gregorian calendar, and the local time zone. */
#pragma once

#include "../internal.h"
#include <time.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, BASE_YEAR = 1900 };

#define IS_LEAP(year) ((year) % 4 == 0 && ((year) % 100 != 0 || (year) % 400 == 0))

INLINE long floor_divide(long dividend, long divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

INLINE long floor_modulo(long dividend, long divisor) {
    return dividend - floor_divide(dividend, divisor) * divisor;
}

/* Days count from 1970-01-01, a Thursday; months from 0, and they may run past either end. */
long __first_day_of(long year, long month);
long __year_of(long day);
#define WEEKDAY_OF(day) ((int)floor_modulo((day) + 4, 7))

extern const char *const __weekday_names[7], *const __month_names[12];

/* The format that a conversion such as %D stands for, or null. */
const char *__composite_format(char letter);

/* A relation between local time and UTC. */
struct offset {
    long seconds; /* east */
    bool daylight;
    const char *name;
};

/* zone.c */
extern char *__tzname[2];
void __load_zone(void);
struct offset __offset_at(time_t time);

/* zone_rule.c: a zone in the form that POSIX gives to TZ. */
struct zone_rule {
    struct offset standard, summer; /* the same, if the zone has no daylight saving */
    struct change {
        char form; /* 'M' for month, week and day; 'J' for a day that ignores leap years; or 0 */
        long month, week, day, time;
    } start, end;
};
bool __parse_zone_rule(const char *text, struct zone_rule *rule);
struct offset __rule_offset_at(const struct zone_rule *rule, time_t time);
const char *__intern_zone_name(const char *name, size_t length);
