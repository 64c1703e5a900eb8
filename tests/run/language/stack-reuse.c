// Locals of disjoint scopes share their memory, and a restored stack pointer gives `alloca` the same place again.
#include <stdio.h>

static unsigned long seen[2];
__attribute__((noinline)) static void note(int index, void *address) { seen[index] = (unsigned long)address; }

int main(void) {
    { char first[4096]; note(0, first); }
    { char second[4096]; note(1, second); }
    printf("%d\n", seen[0] == seen[1]);
    for (volatile int index = 0, size = 4096; index < 2; index++) {
        void *saved = __builtin_stack_save();
        note(index, __builtin_alloca(size));
        __builtin_stack_restore(saved);
    }
    printf("%d\n", seen[0] == seen[1]);
}
