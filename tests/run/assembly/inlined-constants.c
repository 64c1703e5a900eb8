// A constant argument of an always_inline function is a constant operand, in every mode. Expected values are from gcc -O2.
#include "../show.h"

static inline __attribute__((always_inline)) long shifted(long value, int count) {
    int next = count + 1;
    if (count < 63) __asm__("lsl %0, %0, %1" : "+r"(value) : "I"(next));
    return value;
}

int main(void) {
    SHOW(shifted(edges[3], 3) + shifted(edges[3], 9) + shifted(1, 99999));
}
