/* Conversion between seconds and broken-down time (C17 7.27.2.3, 7.27.3). */
#include "calendar.h"

static const short days_before_month[12] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};

#define DAYS_BEFORE(month, leap) (days_before_month[month] + ((leap) && (month) > 1))

long __first_day_of(long year, long month) {
    enum { LEAP_DAYS_BEFORE_1970 = 477 };
    year += floor_divide(month, 12);
    month = floor_modulo(month, 12);
    long leap_days = floor_divide(year - 1, 4) - floor_divide(year - 1, 100) + floor_divide(year - 1, 400);
    return 365 * (year - 1970) + leap_days - LEAP_DAYS_BEFORE_1970 + DAYS_BEFORE(month, IS_LEAP(year));
}

/* The mean length of a year gives one that is at most one out. */
long __year_of(long day) {
    enum { DAYS_IN_400_YEARS = 146097 };
    long year = 1970 + floor_divide((day + 2) * 400, DAYS_IN_400_YEARS);
    return year - (day < __first_day_of(year, 0));
}

static const struct offset utc = {0, false, "GMT"};

static struct tm *break_down(time_t time, const struct offset *offset, struct tm *result) {
    long seconds = floor_modulo(time, DAY) + offset->seconds;
    long day = floor_divide(time, DAY) + floor_divide(seconds, DAY), year = __year_of(day);
    if (year - BASE_YEAR != (int)(year - BASE_YEAR)) {
        errno = EOVERFLOW;
        return NULL;
    }
    seconds = floor_modulo(seconds, DAY);
    bool leap = IS_LEAP(year);
    int day_of_year = (int)(day - __first_day_of(year, 0)), month = day_of_year / 31;
    month += month < 11 && day_of_year >= DAYS_BEFORE(month + 1, leap);
    *result = (struct tm){
        .tm_sec = (int)(seconds % MINUTE),
        .tm_min = (int)(seconds % HOUR / MINUTE),
        .tm_hour = (int)(seconds / HOUR),
        .tm_mday = day_of_year - DAYS_BEFORE(month, leap) + 1,
        .tm_mon = month,
        .tm_year = (int)(year - BASE_YEAR),
        .tm_wday = WEEKDAY_OF(day),
        .tm_yday = day_of_year,
        .tm_isdst = offset->daylight,
        .tm_gmtoff = offset->seconds,
        .tm_zone = offset->name,
    };
    return result;
}

static struct tm shared_result;

struct tm *gmtime_r(const time_t *time, struct tm *result) {
    return break_down(*time, &utc, result);
}

struct tm *gmtime(const time_t *time) {
    return break_down(*time, &utc, &shared_result);
}

struct tm *localtime_r(const time_t *time, struct tm *result) {
    __load_zone();
    struct offset offset = __offset_at(*time);
    return break_down(*time, &offset, result);
}

struct tm *localtime(const time_t *time) {
    return localtime_r(time, &shared_result);
}

static time_t seconds_on_clock(const struct tm *time) {
    long day = __first_day_of((long)time->tm_year + BASE_YEAR, time->tm_mon) + time->tm_mday - 1;
    return day * DAY + (long)time->tm_hour * HOUR + (long)time->tm_min * MINUTE + time->tm_sec;
}

time_t timegm(struct tm *time) {
    time_t seconds = seconds_on_clock(time);
    return break_down(seconds, &utc, time) ? seconds : -1;
}

/* The offset of the other kind that is in force nearest to `time`, within about eight years. */
static long opposite_offset(time_t time, const struct offset *current) {
    for (long distance = 0; distance < 3000L * DAY; distance += 6 * DAY) {
        for (int direction = -1; direction <= 1; direction += 2) {
            struct offset offset = __offset_at(time + direction * distance);
            if (offset.daylight != current->daylight)
                return offset.seconds;
        }
    }
    return current->seconds + (current->daylight ? -HOUR : HOUR);
}

/* A reading that the clock shows twice, or skips, is taken with the offset from before the change,
 * unless tm_isdst chooses. */
time_t mktime(struct tm *time) {
    __load_zone();
    time_t reading = seconds_on_clock(time);
    struct offset offset = __offset_at(reading - DAY), later = __offset_at(reading - offset.seconds);
    if (later.seconds == offset.seconds || __offset_at(reading - later.seconds).seconds == later.seconds)
        offset = later;
    if (time->tm_isdst >= 0 && (time->tm_isdst > 0) != offset.daylight)
        offset.seconds = opposite_offset(reading - offset.seconds, &offset);
    time_t seconds = reading - offset.seconds;
    return localtime_r(&seconds, time) ? seconds : -1;
}
