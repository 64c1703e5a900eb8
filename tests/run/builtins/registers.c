// flags: -O0
// flags: -O2
#include <assert.h>

enum { ROUND_UP = 1 << 22, INEXACT = 1 << 4, MARK = 0x5eed1e55 };

static _Thread_local int first;
static volatile double one = 1, tiny = 1e-30, sum;

// Whether its frame holds the value that its caller left in a callee-saved register.
__attribute__((noinline)) static int finds_mark(const long *top, int size) {
    __builtin_unwind_init();
    volatile char moves_the_stack[size];
    moves_the_stack[0] = 0;
    const volatile long *word;
    __asm__ volatile("mov %0, sp" : "=r"(word));
    for (; word < top; word++)
        if (*word == MARK)
            return 1;
    return 0;
}

int main(void) {
    __builtin_aarch64_set_fpsr(0);
    __builtin_aarch64_set_fpcr(__builtin_aarch64_get_fpcr() | ROUND_UP);
    sum = one + tiny;
    assert(sum > 1 && __builtin_aarch64_get_fpcr() == ROUND_UP && __builtin_aarch64_get_fpsr() == INEXACT);

    assert((char *)&first - (char *)__builtin_thread_pointer() < 4096ul);

    const long *top;
    __asm__ volatile("mov %0, sp; ldr x27, =%1" : "=r"(top) : "i"(MARK) : "x27");
    assert(finds_mark(top, one));
}
