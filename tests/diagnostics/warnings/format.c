// flags:
// flags: --sysroot
#include <inttypes.h>
#include <stddef.h>
#include <stdio.h>

enum colour { RED };
void trace(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));

void right(char c, short h, long l, float f, size_t z, char *s, unsigned char *u, enum colour e, uint64_t wide) {
    static const char fixed[] = "text";
    printf("%c %hhd %hd %ld %f %zu %s %s %d %%", c, c, h, l, f, z, s, u, e);
    printf("%-*.*s|%+08.3Lf|%#x|%p|%" PRIu64 "|%m", 3, 2, s, 1.0L, -1, s, wide);
    printf("%2$s %1$d", 1, s);
    printf("%3$*1$.*2$f %1$d %%", 1, 2, f);
    sscanf(s, "%2$ld %*d %1$c", &c, &l);
    printf(fixed);
    printf(s, 1);
    sscanf(s, "%c %hd %ld %f %zu %9s %*d %[^]%] %ms", &c, &h, &l, &f, &z, s, s, &s);
}

void wrong(int i, long l, double d, char *s, const int *fixed) {
    printf("%d", l);              //! format
    printf("%lld", l);            //! format
    printf("%s", i);              //! format
    printf("%d", d);              //! format
    printf("%f", i);              //! format
    printf("%*d", l, i);          //! format
    printf("%d %d", i);           //! format
    printf("100%");               //! format
    printf("%y", i);              //! format
    printf("%d", i, i);           //! format-extra-args
    printf(s);                    //! format-security
    fprintf(stderr, "%p", i);     //! format
    snprintf(s, 4, "%c", s);      //! format
    trace(1, "%zu", i);           //! format
    scanf("%d", i);               //! format
    scanf("%f", &d);              //! format
    scanf("%d", fixed);           //! format
    scanf("%[abc", s);            //! format
}

void numbered(int i, char *s) {
    printf("%2$d %1$d", i, s);  //! format
    printf("%1$*2$d", i, s);    //! format
    printf("%1$d %3$d", i, s);  //! format
    printf("%1$d %s", i, s);    //! format
    printf("%0$d", i);          //! format
    printf("%2$s", i, s);       //! format-extra-args
}
