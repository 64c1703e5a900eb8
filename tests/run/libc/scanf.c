// flags: -w
#include "check.h"
#include <errno.h>
#include <limits.h>
#include <wchar.h>

static void integers(const char *text, const char *format) {
    int a = -7, b = -7, c = -7, count = sscanf(text, format, &a, &b, &c);
    printf("'%s' '%s': %d: %d %d %d\n", text, format, count, a, b, c);
}

static void strings(const char *text, const char *format) {
    char a[32] = "-----", b[32] = "-----";
    int count = sscanf(text, format, a, b);
    printf("'%s' '%s': %d: '%s' '%s'\n", text, format, count, a, b);
}

static void reals(const char *text) {
    double value = -7;
    int used = -1, count = sscanf(text, "%lf%n", &value, &used);
    printf("'%s': %d: %g %d\n", text, count, value, used);
}

int main(void) {
    integers("1 -2 +3", "%d%d%d");
    integers("010 0x1f -9", "%i %i %i");
    integers("ff 0XA 17", "%x %x %o");
    integers("123456", "%2d%3d%n");
    integers("1,2", "%d ,%d,%d");
    integers("", "%d");
    integers("   ", " %d");
    integers("x", "%d");
    integers("-", "%d");
    integers("1 2", "%*d %d%n");
    integers("5 %6", "%d%%%d");
    integers("089", "%i%d");
    integers("1 2", "%2$d %1$d");
    integers("ab", "abc%n");
    integers("300 70000 -1", "%hhd %hd %u");
    strings("  one two", "%s%2s");
    strings(" ab", "%c%2c");
    strings("key=a value\n", "%[^=]=%[^\n]");
    strings("]-ab9", "%[]-]%[a-z]");
    strings("abc", "%[0-9]");
    strings("abc", "%*[a]%s");
    static const char *const numbers[] = {"1.5e3x",    "-.5", "5.", ".",  "0x1.8p1", "inf",
                                          "-Infinity", "nan", "in", "e1", "0"};
    for (size_t index = 0; index < COUNT_OF(numbers); index++)
        reals(numbers[index]);

    float single;
    long double quadruple;
    void *pointer, *null;
    char *allocated, long_text[1000];
    wchar_t wide[8];
    CHECK(sscanf("0.1 0.1 0x10 (nil) wide", "%f %Lf %p %p %ls", &single, &quadruple, &pointer, &null, wide) == 5);
    CHECK(single == 0.1f && quadruple == 0.1L && pointer == (void *)16 && !null && !wcscmp(wide, L"wide"));
    sprintf(long_text, "%0900d", 42);
    CHECK(sscanf(long_text, "%ms", &allocated) == 1 && !strcmp(allocated, long_text));
    CHECK(sscanf(long_text, "%f", &single) == 1 && single == 42);

    static const char *const texts[] = {"",
                                        " 12a",
                                        "-0x",
                                        "0x1g",
                                        "+017",
                                        "zz",
                                        "9223372036854775807",
                                        "9223372036854775808",
                                        "-9223372036854775809",
                                        "18446744073709551615",
                                        "18446744073709551616",
                                        "-1",
                                        "- 1"};
    for (size_t index = 0; index < COUNT_OF(texts); index++) {
        for (const char *base = "\2\10\12\20\44";; base++) {
            char *end;
            errno = 0;
            long value = strtol(texts[index], &end, *base);
            ABSORB("%s %d: %ld %d %d", texts[index], *base, value, (int)(end - texts[index]), errno);
            errno = 0;
            value = strtoul(texts[index], NULL, *base);
            ABSORB("%lu %d", value, errno);
            if (!*base)
                break;
        }
    }
    report("strtol");
}
