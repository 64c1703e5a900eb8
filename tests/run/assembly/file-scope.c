// File-scope asm and C refer to each other's symbols, in either order.
#include <stdio.h>

long twice_plus_bias(long);
extern const char greeting[];
extern long absent(void) __attribute__((weak));

static __attribute__((used)) long bias = 5;

static __attribute__((used)) long add(long a, long b) {
    return a + b;
}

__asm__(".macro function name\n"
        ".pushsection .text.\\name, \"ax\", %progbits\n"
        ".p2align 2\n"
        ".type \\name, %function\n"
        "\\name:\n"
        ".endm");

__asm__("function twice_plus_bias\n"
        "adrp x1, bias\n"
        "ldr x1, [x1, :lo12:bias]\n"
        "lsl x0, x0, #1\n"
        "b add\n"
        ".size twice_plus_bias, . - twice_plus_bias\n"
        ".popsection");

__asm__(".pushsection .rodata; .globl greeting; greeting: .asciz \"hello\"; .popsection");

int main(void) {
    printf("%s %ld %d\n", greeting, twice_plus_bias(20), absent != 0);
}
