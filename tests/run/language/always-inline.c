// always_inline inlines without optimisation too.
#include "../show.h"

#define INLINE extern inline __attribute__((always_inline, gnu_inline))
struct triple { long a, b, c; };

INLINE int later(int);
static int early_caller(int n) { return later(n); }
INLINE int later(int n) { return n + 1; }

INLINE void *frame(void) { return __builtin_frame_address(0); }
INLINE int changes_parameter(int n) { while (n > 10) n /= 2; return n; }
INLINE int several_returns(int n) { switch (n) { case 1: return 5; case 2: goto two; } return 7; two: return 6; }
INLINE struct triple rotated(struct triple t) { return (struct triple){t.b, t.c, t.a}; }
INLINE unsigned char narrowed(unsigned char n) { return n + 1; }
INLINE int nested(int n) { return later(later(n)); }
INLINE int bracketed(const char *format, ...) { return printf("[%d] ", __builtin_va_arg_pack_len()) + printf(format, __builtin_va_arg_pack()); }
static inline __attribute__((always_inline)) int counter(void) { static int count; return ++count; }

int main(void) {
    int n = edges[4];
    struct triple t = {1, 2, 3};
    SHOW(early_caller(1));
    SHOW(frame() == __builtin_frame_address(0));
    SHOW(changes_parameter(n) + n);
    for (int i = 0; i < 3; i++) SHOW(several_returns(i) * 10 + several_returns(2));
    t = rotated(t);
    SHOW(rotated(t).a * 100 + t.a * 10 + t.c);
    SHOW(narrowed(n + 155));
    SHOW(nested(n));
    bracketed("%d %s %g\n", n, "text", 2.5);
    bracketed("none\n");
    int (*out_of_line)(void) = counter;
    counter(), out_of_line();
    SHOW(counter());
}
