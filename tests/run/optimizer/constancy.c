// flags: -O2
// `__builtin_constant_p` is answered after inlining, and what it guards is gone where it is false.
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

void undefined(void);
void refused(void) __attribute__((error("not a constant")));

static inline int is_known(int n) { return __builtin_constant_p(n + 1); }
static int checked(int n) { if (__builtin_constant_p(n) && n > 8) undefined(); return n; }
OPAQUE static int with_error(int n) { if (__builtin_constant_p(n)) refused(); return n; }
OPAQUE static int with_operand(int n) { if (__builtin_constant_p(n)) __asm__("// %0" : : "i"(n)); return n; }
OPAQUE static int with_label(int n) { static void *volatile kept; kept = &&end; if (__builtin_constant_p(n)) undefined(); end: return n; }

int main(int argc, char **argv) {
    int size = 3;
    size += 4;
    CHECK(__builtin_constant_p(size) && is_known(size) && !is_known(argc) && !__builtin_constant_p(size++) && size == 7);
    CHECK(checked(2) + checked(argc + 9) + with_error(1) + with_operand(1) + with_label(1) == 15);
    char sized[__builtin_constant_p(argc) ? 1 : 2];
    CHECK(sizeof sized == 2);
}
