/* The local time zone: the file that TZ names, else its rule; /etc/localtime if it is not set.
 * Files are TZif, version 2 or later (RFC 8536), without leap seconds. */
#include "calendar.h"
#include <fcntl.h>

enum {
    LARGEST_FILE = 64 << 10,
    HEADER_SIZE = 44,
    COUNTS_OFFSET = 20,
    TYPE_SIZE = 6,
    TYPE_DAYLIGHT = 4, /* offsets within a type */
    TYPE_NAME = 5,
};

static struct {
    char *setting; /* the value of TZ that this came from */
    unsigned char *file;
    const unsigned char *times, *type_indices, *types;
    const char *names;
    size_t transition_count;
    bool has_rule; /* which applies after the last transition */
    struct zone_rule rule;
} zone;

char *__tzname[2] = {"GMT", "GMT"};
ALIAS(tzname, __tzname);
long __timezone;
ALIAS(timezone, __timezone);
int __daylight;
ALIAS(daylight, __daylight);

static uint64_t big_endian(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    memcpy((char *)(&value + 1) - size, bytes, size);
    return __builtin_bswap64(value);
}

static struct offset type_at(size_t index) {
    const unsigned char *type = zone.types + index * TYPE_SIZE;
    const char *name = zone.names + type[TYPE_NAME];
    return (struct offset){(int32_t)big_endian(type, 4), type[TYPE_DAYLIGHT], __intern_zone_name(name, strlen(name))};
}

/* The file, which a null byte follows, has a block with 4-byte times and then one with 8-byte times. */
static bool parse_file(const unsigned char *next, const unsigned char *end) {
    enum { UT_FLAGS, STANDARD_FLAGS, LEAP_SECONDS, TRANSITIONS, TYPES, NAME_BYTES, COUNTS };
    size_t counts[COUNTS];
    for (size_t time_size = 4; time_size <= 8; time_size += 4) {
        if (end - next < HEADER_SIZE || memcmp(next, "TZif", 4))
            return false;
        for (int index = 0; index < COUNTS; index++)
            counts[index] = big_endian(next + COUNTS_OFFSET + 4 * index, 4);
        next += HEADER_SIZE;
        size_t size = counts[TRANSITIONS] * (time_size + 1) + counts[TYPES] * TYPE_SIZE + counts[NAME_BYTES] +
                      counts[LEAP_SECONDS] * (time_size + 4) + counts[STANDARD_FLAGS] + counts[UT_FLAGS];
        if (size > (size_t)(end - next) || !counts[TYPES])
            return false;
        zone.times = next;
        next += size;
    }
    zone.type_indices = zone.times + 8 * counts[TRANSITIONS];
    zone.types = zone.type_indices + counts[TRANSITIONS];
    zone.names = (const char *)zone.types + TYPE_SIZE * counts[TYPES];
    for (size_t index = 0; index < counts[TRANSITIONS]; index++)
        if (zone.type_indices[index] >= counts[TYPES])
            return false;
    for (size_t index = 0; index < counts[TYPES]; index++)
        if (zone.types[index * TYPE_SIZE + TYPE_NAME] >= counts[NAME_BYTES])
            return false;
    zone.transition_count = counts[TRANSITIONS];
    zone.has_rule = __parse_zone_rule((const char *)next + (next < end), &zone.rule);
    return true;
}

static bool load_file(const char *name) {
    const char *folder_name = getenv("TZDIR");
    long folder =
        RAW_SYSCALL(openat, AT_FDCWD, folder_name && *folder_name ? folder_name : "/usr/share/zoneinfo", O_PATH);
    long fd = RAW_SYSCALL(openat, folder, name, O_RDONLY); /* an absolute name needs no folder */
    RAW_SYSCALL(close, folder);
    if (fd < 0)
        return false;
    if (!zone.file)
        zone.file = malloc(LARGEST_FILE + 1);
    long size = zone.file ? RAW_SYSCALL(read, fd, zone.file, LARGEST_FILE) : -1;
    RAW_SYSCALL(close, fd);
    if (size < 0)
        return false;
    zone.file[size] = 0;
    return parse_file(zone.file, zone.file + size);
}

/* tzname has the latest name of each kind that the zone has used. */
static void publish_zone(void) {
    struct offset latest[2] = {zone.rule.standard, zone.rule.summer};
    for (size_t index = zone.transition_count; index-- && !latest[1].daylight;)
        if (zone.types[zone.type_indices[index] * TYPE_SIZE + TYPE_DAYLIGHT])
            latest[1] = type_at(zone.type_indices[index]);
    __tzname[0] = (char *)latest[0].name;
    __tzname[1] = (char *)latest[1].name;
    __timezone = -latest[0].seconds;
    __daylight = latest[1].daylight;
}

void __load_zone(void) {
    const char *setting = getenv("TZ");
    if (!setting)
        setting = "/etc/localtime";
    if (zone.setting && !strcmp(setting, zone.setting))
        return;
    free(zone.setting);
    zone.setting = __strdup(setting);
    setting += *setting == ':';
    if (!load_file(setting)) {
        zone.transition_count = 0;
        zone.has_rule = true;
        __parse_zone_rule(setting, &zone.rule);
    }
    publish_zone();
}
ALIAS(tzset, __load_zone);

struct offset __offset_at(time_t time) {
    size_t passed = 0;
    for (size_t end = zone.transition_count; passed < end;) {
        size_t middle = (passed + end) / 2;
        if ((time_t)big_endian(zone.times + 8 * middle, 8) <= time)
            passed = middle + 1;
        else
            end = middle;
    }
    if (passed == zone.transition_count && zone.has_rule)
        return __rule_offset_at(&zone.rule, time);
    return type_at(passed ? zone.type_indices[passed - 1] : 0);
}
