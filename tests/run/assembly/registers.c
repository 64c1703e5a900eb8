// Register variables, clobbers, asm goto and assembly at file scope.
#include "../show.h"

__asm__(".text\n.globl thrice\n.type thrice, %function\nthrice:\n\tadd w0, w0, w0, lsl #1\n\tret");
int thrice(int);

static long write_out(const char *text, long length) {
    register long number __asm__("x8") = 64, result __asm__("x0") = 1;
    register const char *bytes __asm__("x1") = text;
    register long count __asm__("x2") = length;
    __asm__ volatile("svc #0" : "+r"(result) : "r"(number), "r"(bytes), "r"(count) : "memory");
    return result;
}

static long survive(long a, double b) {
    __asm__ volatile("mov x0, #0\n\tmov x9, #0\n\tmov x19, #0\n\tmov x20, #0\n\tfmov d0, xzr\n\tfmov d8, xzr\n\tcmp x0, #1"
                     : : : "x0", "x9", "x19", "x20", "v0", "d8", "cc");
    return a + b;
}

static int classify(int n) {
    __asm__ goto("cbz %w0, %l[zero]\n\ttbnz %w0, #31, %l2" : : "r"(n) : : zero, negative);
    return 1;
zero:
    return 0;
negative:
    return -1;
}

static int count_down(int n) {
    int doubled;
    __asm__ goto("lsl %w1, %w0, #1\n\tsubs %w0, %w0, #1\n\tb.eq %l3\n\tb.mi %l[negative]" : "+r"(n), "=&r"(doubled) : : "cc" : zero, negative);
    return n + doubled;
zero:
    return 100 + n + doubled;
negative:
    return 200 + n + doubled;
}

static int stack_is_near(void) {
    register char *stack __asm__("sp");
    char local;
    return (unsigned long)(&local - stack) < 4096;
}

static inline __attribute__((always_inline)) int absolute(int n) {
    __asm__("tbz %w0, #31, .Lpositive%=\n\tneg %w0, %w0\n.Lpositive%=:" : "+r"(n));
    return n;
}

int main(void) {
    SHOW(write_out("direct\n", 7));
    SHOW(thrice(5));
    long total = 0;
    for (int i = -1; i < 2; i++) total = total * 10 + survive(i, 2.0) + classify(i);
    SHOW(total);
    SHOW(absolute(-4) + absolute(total));
    for (int i = 0; i < 3; i++) SHOW(count_down(i));
    SHOW(stack_is_near());
    __asm__("nop");
}
