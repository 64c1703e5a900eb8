/* Floating-point numbers to text and back, on random values and in each rounding mode. */
#include "check.h"
#include <errno.h>
#include <float.h>

static char text[20000];

static void absorb_parsed(const char *number) {
    char *end;
    errno = 0;
    float single = strtof(number, &end);
    ABSORB("%.60s: %a %d %d", number, single, (int)(end - number), errno);
    errno = 0;
    double twice = strtod(number, NULL);
    ABSORB("%a %d", twice, errno);
    errno = 0;
    long double quadruple = strtold(number, NULL);
    ABSORB("%La %d", quadruple, errno);
}

static double random_double(void) {
    uint64_t bits = random_bits();
    double value;
    memcpy(&value, &bits, sizeof value);
    if (below(2) && value == value)
        return value;
    value = below(1000000); /* short decimals, and ties */
    return value / (below(2) ? 1000 : 1 << below(20));
}

static void random_format(char *format, const char *size) {
    *format++ = '%';
    for (const char *flag = "-+ #0"; *flag; flag++)
        if (!below(4))
            *format++ = *flag;
    format += sprintf(format, "%u", below(20) + 1);
    if (below(4))
        format += sprintf(format, ".%u", below(below(10) ? 20 : 400));
    sprintf(format, "%s%c", size, "aefgAEFG"[below(8)]);
    /* glibc drops the zeros of %#g when rounding carries into a new exponent. */
    if ((format[strlen(size)] | 0x20) == 'g')
        for (; *format != '%'; format--)
            *format = *format == '#' ? '+' : *format;
}

static void print_and_parse(int rounds) {
    char format[32];
    for (int round = 0; round < rounds; round++) {
        double value = random_double();
        random_format(format, "");
        ABSORB(format, value);

        char *next = text + sprintf(text, below(2) ? "-" : "");
        int hexadecimal = !below(5), digits = 1 + below(below(4) ? 20 : 60), point = below(digits + 2);
        next += sprintf(next, hexadecimal ? "0x" : "");
        for (int index = 0; index < digits; index++) {
            if (index == point)
                *next++ = '.';
            *next++ = "0123456789abcdef"[below(hexadecimal ? 16 : 10)];
        }
        int range = below(20) ? below(2) ? 50 : 350 : 5000;
        sprintf(next, "%c%d", hexadecimal ? 'p' : 'e', (int)below(2 * range) - range);
        absorb_parsed(text);
    }
    for (int round = 0; round < rounds / 20; round++) {
        uint64_t bits[2];
        bits[0] = random_bits();
        bits[1] = random_bits();
        long double value;
        memcpy(&value, bits, sizeof value);
        random_format(format, "L");
        ABSORB(format, value);
    }
}

int main(void) {
    static const char *const edges[] = {
        "",
        "-",
        ".",
        ".e1",
        "1e",
        "1e+",
        "0x",
        "0x.",
        "0x.p1",
        "0x1p",
        " +.5",
        "5.",
        "1..2",
        "-0",
        "00.00e999999999999",
        "inf",
        "-INFINITY",
        "infinit",
        "nan",
        "-nan(123)",
        "nan(",
        "nan(a b)",
        "1e99999999999999999999",
        "1e-99999999999",
        "1.7976931348623158e308",
        "1.7976931348623159e308",
        "2.2250738585072011e-308",
        "4.9e-324",
        "2.4703282292062327e-324",
        "2.4703282292062328e-324",
        "9007199254740993",
        "9007199254740993.0000000000000000000000001",
        "0x1p-1074",
        "0x1p-1075",
        "0x1.00000000000008p0",
        "0x1.000000000000080000000000000000000000001p0",
        "3.4028235e38",
        "3.4028236e38",
        "1e23",
        "1e4932",
        "2e4932",
        "7e-4966",
        "3e-4966",
        "0x1p99999999999",
        "0x1p-99999999999",
    };
    for (size_t index = 0; index < COUNT_OF(edges); index++)
        absorb_parsed(edges[index]);
    report("edges");

    /* The exact midpoint between two doubles, and a hair above it. */
    for (int round = 0; round < 300; round++) {
        uint64_t bits[2];
        bits[0] = random_bits() >> (round % 3 ? 2 : 12);
        bits[1] = bits[0] + 1;
        double pair[2];
        memcpy(pair, bits, sizeof pair);
        sprintf(text, "%.900Le", ((long double)pair[0] + pair[1]) / 2);
        CHECK(strtod(text, NULL) == pair[bits[0] & 1]);
        text[900] = '1';
        CHECK(strtod(text, NULL) == pair[1]);
    }

    static const long double extremes[] = {LDBL_MAX, LDBL_MIN, LDBL_TRUE_MIN, 2 * LDBL_MIN - LDBL_TRUE_MIN};
    for (size_t index = 0; index < COUNT_OF(extremes); index++) {
        sprintf(text, index ? "%.17000Lf" : "%Lf", extremes[index]);
        absorb(text);
        CHECK(strtold(text, NULL) == extremes[index]);
    }
    memset(text, '9', 15000);
    strcpy(text + 15000, "e-19960");
    absorb_parsed(text);
    report("extremes");

    for (uint64_t mode = 0; mode < 4; mode++) {
        __asm__ volatile("msr fpcr, %0" : : "r"(mode << 22) : "memory");
        print_and_parse(mode ? 1000 : 6000);
        report("random");
    }
}
