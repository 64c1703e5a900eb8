// Inline definitions and always_inline functions, none of which has an external definition.
// flags: -O2
#include "../show.h"

inline int defined_later(int);
static int early_caller(int n) { return defined_later(n); }
inline int defined_later(int n) { return n + 1; }
extern inline __attribute__((gnu_inline)) int gnu_style(int n) { return n * 2; }

inline int given_a_symbol(int n) { return n * 3; }
int (*volatile pointer)(int) = given_a_symbol;
extern int given_a_symbol(int);

int main(void) {
    SHOW(early_caller(1));
    SHOW(gnu_style(2));
    SHOW(pointer(3));
}
