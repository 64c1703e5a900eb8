// flags: -w
#define _GNU_SOURCE
#include "check.h"
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <wchar.h>

#define SHOW(...) printf("|%d\n", printf(__VA_ARGS__))

int main(void) {
    SHOW("%d %i %u %o %x %X %b %#b", -1, INT_MIN, -1, 8, 255, 255, 5, 5);
    SHOW("%hhd %hhu %hd %hu %ld %llu %zu %td %jd", 200, -1, 40000, -1, LONG_MIN, ULLONG_MAX, SIZE_MAX, -2L, 3L);
    SHOW("[%.0d] [%#.0o] [%#x] [%#o] [%+.0d] [% d] [%-05d] [%08.3d] [%'d]", 0, 0, 0, 8, 0, 1, 2, 3, 1234567);
    SHOW("[%*d] [%*d] [%.*d] [%.*s] [%-*.*s]", 5, 1, -5, 2, -3, 4, 2, "abc", 6, 3, "abcdef");
    SHOW("[%c] [%3c] [%-3c] [%5s] [%s] [%.3s] [%%] [%y]", 'a', 'b', 'c', "d", NULL, NULL);
    SHOW("[%p] [%8p] [%-8p] [%lc] [%5ls] [%.2ls]", NULL, (void *)0xabc, (void *)1, L'w', L"ide", L"xyz");
    SHOW("%2$s %1$d %3$*4$.*5$f %2$s %6$Lg", 1, "two", 3.14159, 8, 2, 6.5L);
    SHOW("%" PRId64 " %" PRIx8 " %" PRIuFAST16, INT64_MIN, 0xab, UINT_FAST16_MAX);
    SHOW("%d %d %d %d %d %d %d %d %d %g %g %g %g %g %g %g %g %g %Lg %d", 1, 2, 3, 4, 5, 6, 7, 8, 9, 1., 2., 3., 4., 5.,
         6., 7., 8., 9., 10.L, 11);
    SHOW("%f %F %e %G %5f %-+6f %06f %a", 1 / 0., 1 / 0., -1 / 0., __builtin_nan(""), -__builtin_nan(""), 1 / 0.,
         1 / 0., 1 / 0.);
    SHOW("%.0f %.0f %.0f %.1f %.2f %.0e %#.0f %#.0e %f", 0.5, 1.5, 2.5, 0.25, 0.005, 9.5, 1., 1., -0.);
    SHOW("%g %g %g %g %g %#g %.0g %g %g", 1e5, 1e6, 1e-4, 1e-5, 999999.5, 1., 15., 0., 0.00009999995);
    SHOW("%a %a %a %.0a %.1a %#a %A %012a %La %.3La", 1., 0., 5e-324, 1.5, 1.999, 2., 255., 1., 0.1L, 0.1L);
    SHOW("%f %.60f %.40Lf %Le", 1e300, 0.1, 0.1L, 1e4000L);
    errno = ENOENT;
    SHOW("%m");

    int count;
    signed char small;
    char text[8], *allocated;
    CHECK(snprintf(text, sizeof text, "%300d%n%hhn", 1, &count, &small) == 300 && count == 300 && small == 44);
    SAME(text, "       ");
    CHECK(snprintf(NULL, 0, "%s", "four") == 4);
    CHECK(snprintf(text, 1, "x") == 1 && !text[0]);
    CHECK(snprintf(text, sizeof text, "%lc", 0xe9) == -1 && errno == EILSEQ);
    CHECK(asprintf(&allocated, "%1000s!", "") == 1001 && strlen(allocated) == 1001 && allocated[1000] == '!');
    strfroml(text, sizeof text, "%.2f", 2.5L);
    SAME(text, "2.50");

    for (int round = 0; round < 20000; round++) {
        char format[32], *next = format;
        *next++ = '%';
        for (const char *flag = "-+ #0"; *flag; flag++)
            if (!below(4))
                *next++ = *flag;
        if (below(2))
            next += sprintf(next, "%u", below(30) + 1);
        if (below(2))
            next += sprintf(next, ".%u", below(25));
        static const char *const sizes[] = {"hh", "h", "", "l", "ll"};
        next = stpcpy(next, sizes[below(5)]);
        sprintf(next, "%c", "diouxX"[below(6)]);
        long value = random_bits();
        ABSORB(format, value >> below(64));
    }
    report("integers");
    fflush(stdout);
    dprintf(1, "%s\n", "direct");
}
