// Labels, literals, sections and asm goto.
#include <stdio.h>

struct note {
    int code, value;
};
extern const struct note __start_notes[], __stop_notes[];

static inline __attribute__((always_inline)) int triangle(int n) {
    int sum = 0;
    __asm__(".Lagain%=: add %w0, %w0, %w1; subs %w1, %w1, #1; b.ne .Lagain%=" : "+r"(sum), "+r"(n) : : "cc");
    return sum;
}

static int fetch_add(int *counter, int step) {
    int old, updated, failed;
    __asm__ volatile("1: ldaxr %w0, %3\n"
                     "   add %w1, %w0, %w4\n"
                     "   stlxr %w2, %w1, %3\n"
                     "   cbnz %w2, 1b\n"
                     : "=&r"(old), "=&r"(updated), "=&r"(failed), "+Q"(*counter)
                     : "r"(step)
                     : "memory");
    return old;
}

static const char *sign(long value) {
    __asm__ goto("cbz %0, %l[zero]; tbnz %0, #63, %l2" : : "r"(value) : : zero, negative);
    return "positive";
zero:
    return "zero";
negative:
    return "negative";
}

static void literals(void) {
    unsigned long pooled;
    unsigned placed;
    __asm__("ldr %0, =0x0123456789abcdef" : "=r"(pooled));
    __asm__("ldr %w0, 1f; b 2f; 1: .word 0xfeedface; 2: .inst 0xd503201f" : "=r"(placed));
    printf("%lx %x\n", pooled, placed);
}

static __attribute__((noinline)) int noted(void) {
    const char *here;
    __asm__ volatile("1: adr %0, 1b\n"
                     ".pushsection notes, \"a\"\n"
                     ".balign 4\n"
                     ".word 1b - ., %c1\n"
                     ".popsection"
                     : "=r"(here)
                     : "i"(42));
    return (const char *)__start_notes + __start_notes->code == here;
}

int main(void) {
    int counter = 3;
    int old = fetch_add(&counter, 4);
    printf("%d %d %d %d\n", triangle(4), triangle(10), old, counter);
    printf("%s %s %s\n", sign(-1), sign(0), sign(1));
    literals();
    printf("%d %d %d\n", noted(), __start_notes->value, (int)(__stop_notes - __start_notes));
}
