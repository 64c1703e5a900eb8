// flags: -w
#define _GNU_SOURCE
#include "check.h"
#include <errno.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void show(const struct tm *time) {
    char text[100];
    strftime(text, sizeof text, "%a %F %T %j %z %Z", time);
    printf("%s %d\n", text, time->tm_isdst);
}

static void make(int month, int day, int hour, int daylight) {
    struct tm time = {.tm_year = 121, .tm_mon = month, .tm_mday = day, .tm_hour = hour, .tm_min = 30, .tm_isdst = daylight};
    printf("%ld ", mktime(&time));
    show(&time);
}

static void parse(const char *text, const char *format) {
    struct tm time = {0};
    const char *rest = strptime(text, format, &time);
    if (rest)
        printf("%d-%d-%d %d:%d:%d %d %d %ld '%s'\n", time.tm_year, time.tm_mon, time.tm_mday, time.tm_hour, time.tm_min,
               time.tm_sec, time.tm_wday, time.tm_yday, time.tm_gmtoff, rest);
    else
        puts("no match");
}

/* A zone file with two transitions and then a rule, so that no installed data can change the result. */
static void write_zone(FILE *file) {
    static const char header[] = "TZif2\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0" "\0\0\0\0" "\0\0\0\0" "\0\0\0\0";
    static const char first[] = "\0\0\0\0" "\0\0\0\1" "\0\0\0\1" "\0\0\0\0\0\0" "\0";
    static const char second[] = "\0\0\0\2" "\0\0\0\3" "\0\0\0\14"
                                 "\0\0\0\0\x10\0\0\0" "\0\0\0\0\x20\0\0\0" "\1\2"
                                 "\xff\xff\xff\x00\0\0" "\0\0\x1c\x20\1\4" "\0\0\x0e\x10\0\10" "LMT\0SUM\0WIN\0"
                                 "\nWIN-1SUM,M3.5.0,M10.5.0/3\n";
    fwrite(header, 1, sizeof header - 1, file);
    fwrite(first, 1, sizeof first - 1, file);
    fwrite(header, 1, sizeof header - 1, file);
    fwrite(second, 1, sizeof second - 1, file);
    fclose(file);
}

int main(void) {
    char path[] = "/tmp/zone-XXXXXX", text[600];
    write_zone(fdopen(mkstemp(path), "w"));
    const char *zones[] = {"UTC0", "<+0545>-5:45", "AAA-10BBB,M10.1.0,M4.1.0/3", "AAA3BBB1,J60/-1,300/26", path,
                           "EST5EDT,M3.2.0,M11.1.0"};
    for (size_t index = 0; index < COUNT_OF(zones); index++) {
        setenv("TZ", zones[index], 1);
        tzset();
        printf("%s %s %ld %d\n", tzname[0], tzname[1], timezone, daylight);
        for (int round = 0; round < 1000; round++) {
            time_t moment = 200000 + random_bits() % 4000000000;
            struct tm local = *localtime(&moment);
            strftime(text, sizeof text, "%A %B %c %C %D %e %g %G %h %I %k %l %p %P %r %R %s %u %U %V %w %W %x %X %y %z %Z", &local);
            absorb(text);
            CHECK(mktime(&local) == moment);
        }
        report("local");
    }
    unlink(path);
    make(2, 14, 2, -1);
    make(2, 14, 3, -1);
    make(10, 7, 1, 0);
    make(10, 7, 1, 1);
    make(10, 7, 2, -1);
    make(0, 1, 0, 1);
    make(6, 1, 0, 0);
    make(-14, 400, -50, -1);

    for (int round = 0; round < 5000; round++) {
        time_t moment = (long)random_bits() >> (round % 2 ? 28 : 10);
        struct tm utc = *gmtime(&moment);
        ABSORB("%d %d %d %d %d %d", utc.tm_year, utc.tm_mon, utc.tm_mday, utc.tm_hour, utc.tm_wday, utc.tm_yday);
        CHECK(timegm(&utc) == moment);
    }
    report("utc");
    CHECK(!gmtime(&(time_t){INT64_MAX}) && errno == EOVERFLOW && !localtime(&(time_t){INT64_MIN}));

    time_t moment = 1000000000;
    strftime(text, sizeof text, "%-d %_m %0e %^a %10B %5Y %Ey %Od %% %q%n%t|", gmtime(&moment));
    printf("%s %s", text, ctime(&moment));
    CHECK(strftime(text, 5, "%Y", gmtime(&moment)) == 4 && !strftime(text, 4, "%Y", gmtime(&moment)));
    parse("2024-02-29T23:59:60+05:30 rest", "%FT%T%z");
    parse("tue, 5 MARCH 68 12:05 am", "%a, %d %b %y %I:%M %p");
    parse("2023 200", "%Y %j");
    parse("2023 10 3", "%Y %U %w");
    parse("20230704", "%Y%m%d");
    parse("2023-13", "%Y-%m");

    struct timespec before, after;
    struct timeval now;
    CHECK(!clock_gettime(CLOCK_MONOTONIC, &before) && !usleep(2000) && !clock_gettime(CLOCK_MONOTONIC, &after));
    CHECK((after.tv_sec - before.tv_sec) * 1000000000 + after.tv_nsec - before.tv_nsec >= 2000000);
    CHECK(time(NULL) > moment && !gettimeofday(&now, NULL) && now.tv_sec > moment && clock() > 0 && difftime(1, 3) == -2);
}
