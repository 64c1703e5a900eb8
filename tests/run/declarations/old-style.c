// flags: -std=gnu89
#include <stdio.h>

struct pair { int a, b; };
static counter = 3;
twice(n) { return 2 * n; }
double mixed(c, f, p, s, rest) char c; struct pair s; float f; register long *p; { return c + f + *p + s.b + rest; }
int after_prototype(short);
int after_prototype(s) short s; { return s; }
sum(n, values) int n, values[n]; { register total = 0; while (n--) total += values[n]; return total; }

main() {
    static struct pair s = {1, 2};
    static values[] = {1, 2, 3};
    long l = 10;
    printf("%d %g %d %d %d\n", twice(counter), mixed(0x141, 1.5f, &l, s, 7), after_prototype(-2), sum(3, values), later(4));
    printf("%d\n", (int)strlen("implicit"));
    return 0;
}
later(n) { return n + 1; }
