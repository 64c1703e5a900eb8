// A statement takes effect once, even in a function whose branches prove too short.
#include <stdio.h>

extern const int __start_counted[], __stop_counted[];

static __attribute__((noinline)) int stretched(int value) {
    __asm__ goto("only_once: cbz %w0, %l1\n"
                 ".pushsection counted, \"a\"; .balign 4; .word 1; .popsection"
                 :
                 : "r"(value)
                 :
                 : zero);
    if (value & 4) {
        __asm__ volatile(".rept 9000; nop; .endr");
        value += 100;
    }
    return value;
zero:
    return -1;
}

int main(void) {
    printf("%d %d %d %d\n", stretched(0), stretched(1), stretched(4), (int)(__stop_counted - __start_counted));
}
