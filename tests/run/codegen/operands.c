/* An `asm` operand may stay in its variable's register only where the text cannot tell. */
#include "check.h"

static long early(long a, long b) {
    long sum;
    __asm__("mov %0, 100\n add %0, %0, %1\n add %0, %0, %2" : "=&r"(sum) : "r"(a), "r"(b));
    return sum;
}

static long twice(long a) {
    __asm__("add %0, %1, %2" : "=r"(a) : "r"(a), "r"(a));
    return a;
}

static long tied(long a, long b) {
    long old = a;
    __asm__("lsl %0, %0, 4\n sub %0, %0, %2" : "=&r"(b) : "0"(a), "r"(b));
    __asm__("add %0, %0, 1" : "+r"(a));
    return old * 10000 + a * 100 + b;
}

static long exchanged(long a, long b) {
    __asm__("add %0, %0, 10" : "=r"(b), "=r"(a) : "0"(a), "1"(b));
    return a * 100 + b;
}

static long clobbered(long a, long *p) {
    long sum;
    __asm__("mov x0, 0\n mov x1, 0\n ldr %0, %2\n add %0, %0, %1" : "=&r"(sum) : "r"(a), "m"(*p) : "x0", "x1");
    return sum;
}

static double across_banks(long bits, double d) {
    long back;
    __asm__("fadd %d0, %d1, %d2" : "=w"(back) : "w"(bits), "w"(d));
    __asm__("" : "=r"(d) : "0"(back));
    return d;
}

static long jumps(long a) {
    long out = 1, kept = a * 3;
    __asm__ goto("add %0, %1, 5\n cbz %1, %l[zero]" : "=&r"(out) : "r"(a) : : zero);
    return out;
zero:
    return kept - out;
}

int main(void) {
    CHECK(jumps(2) == 7 && jumps(0) == -5);
    long cell = 5;
    CHECK(early(1, 2) == 103 && twice(21) == 42 && tied(3, 2) == 30446);
    CHECK(exchanged(1, 2) == 211 && clobbered(7, &cell) == 12);
    CHECK(across_banks(0x3ff0000000000000, 2) == 3);
}
