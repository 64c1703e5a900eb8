%:include <stdio.h>

int aligned_later = 1, one, other;
extern int aligned_later __attribute__((aligned(1024)));
static const short squares<:20:> = <%[19] = 361%>;
static int distinct = &one == &other, last = squares[19];
static const char *chosen = "first" ?: "second";
static _Complex double quotient = (1e200 + 1e200i) / (1e200 + 1e200i);

struct big { long a[4]; } target, source = {{1}};
static int change_source(void) { return source.a[0] = 2; }
static int agrees(struct big passed, int unused) { return passed.a[0] == target.a[0]; }

// Whatever the register held, an indeterminate `char` is small.
__attribute__((noinline)) static int indeterminate(int large) {
    char unset;
    return large ? unset / large : 1;
}

int main(void) {
    volatile unsigned long address = (unsigned long)&aligned_later;
    printf("%lu %d %d %s %g %g\n", address % 1024, distinct, last, chosen, __real__ quotient, __imag__ quotient);
    printf("%d %d %d\n", agrees(target = source, change_source()), indeterminate(1000), ({ 5;; }));
}
