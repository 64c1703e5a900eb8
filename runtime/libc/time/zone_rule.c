/* Zones such as "CET-1CEST,M3.5.0,M10.5.0/3" (POSIX, "Other Environment Variables"). */
#include "calendar.h"

/* Names last for ever, since a struct tm may outlive its zone. */
const char *__intern_zone_name(const char *name, size_t length) {
    static struct name {
        struct name *next;
        char text[];
    } *names;
    struct name *entry = names;
    while (entry && (strncmp(entry->text, name, length) || entry->text[length]))
        entry = entry->next;
    if (!entry) {
        if (!(entry = calloc(1, sizeof *entry + length + 1)))
            return "";
        memcpy(entry->text, name, length);
        entry->next = names;
        names = entry;
    }
    return entry->text;
}

static bool skip(const char **text, char expected) {
    return **text == expected && ++*text;
}

static long read_number(const char **text) {
    long value = 0;
    for (; IS_DIGIT(**text); ++*text)
        value = LESSER(value * 10 + (**text - '0'), 999);
    return value;
}

static long read_duration(const char **text) {
    long sign = skip(text, '-') ? -1 : (skip(text, '+'), 1), seconds = read_number(text) * HOUR;
    if (skip(text, ':'))
        seconds += read_number(text) * MINUTE;
    if (skip(text, ':'))
        seconds += read_number(text);
    return sign * seconds;
}

/* Reads a name and, if one follows, an offset. Changes nothing if there is no name. */
static bool read_offset(const char **text, struct offset *offset) {
    bool quoted = skip(text, '<');
    const char *name = *text;
    while (quoted ? **text && **text != '>' : __digit_value(**text) - 10 < 26)
        ++*text;
    size_t length = *text - name;
    if (length < 3 || (quoted && !skip(text, '>')))
        return false;
    offset->name = __intern_zone_name(name, length);
    if (IS_DIGIT(**text) || **text == '-' || **text == '+')
        offset->seconds = -read_duration(text);
    return true;
}

static void read_change(const char **text, struct change *change) {
    if (!skip(text, ','))
        return;
    change->form = skip(text, 'M') ? 'M' : skip(text, 'J') ? 'J' : 0;
    if (change->form == 'M') {
        change->month = read_number(text);
        skip(text, '.');
        change->week = read_number(text);
        skip(text, '.');
    }
    change->day = read_number(text);
    if (skip(text, '/'))
        change->time = read_duration(text);
}

/* Without a valid name the rule is UTC's. Without dates it has those of the United States. */
bool __parse_zone_rule(const char *text, struct zone_rule *rule) {
    *rule = (struct zone_rule){
        .standard.name = "UTC",
        .start = {'M', 3, 2, 0, 2 * HOUR},
        .end = {'M', 11, 1, 0, 2 * HOUR},
    };
    bool valid = read_offset(&text, &rule->standard);
    rule->summer = (struct offset){rule->standard.seconds + HOUR, true, NULL};
    if (!valid || !read_offset(&text, &rule->summer))
        rule->summer = rule->standard;
    read_change(&text, &rule->start);
    read_change(&text, &rule->end);
    return valid;
}

/* The clock's reading at a change. */
static time_t reading_at(const struct change *change, long year) {
    long day = __first_day_of(year, change->form == 'M' ? change->month - 1 : 0);
    if (change->form == 'M') {
        day += floor_modulo(change->day - WEEKDAY_OF(day), 7) + 7 * (change->week - 1);
        if (day >= __first_day_of(year, change->month))
            day -= 7; /* week 5 means the last */
    } else {
        day += change->day - (change->form == 'J' && !(IS_LEAP(year) && change->day >= 60));
    }
    return day * DAY + change->time;
}

struct offset __rule_offset_at(const struct zone_rule *rule, time_t time) {
    if (!rule->summer.daylight || time != (time_t)((uint64_t)time << 4) >> 4)
        return rule->standard; /* the second case is beyond the years of struct tm */
    long year = __year_of(floor_divide(time + rule->standard.seconds, DAY));
    time_t start = reading_at(&rule->start, year) - rule->standard.seconds;
    time_t end = reading_at(&rule->end, year) - rule->summer.seconds;
    bool summer = start <= end ? time >= start && time < end : time >= start || time < end;
    return summer ? rule->summer : rule->standard;
}
