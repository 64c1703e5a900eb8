// Where a name stops and starts being a typedef name (C17 6.2.1, 6.7.6.3p11).
#include <stdio.h>

typedef long T, U;
int takes_function(int(T));
int takes_function(int (*f)(T)) { return f(1); }
static int from_long(T value) { return value + 1; }
int shadows(int T) { return sizeof(T); }
T after_parameter = 1;
struct members { T T; unsigned U : 3; const T : 0; };
int (*returns_pointer(int T))(U U) { return sizeof(T) == 4 ? from_long : 0; }

int main(void) {
    for (int T = 0; T < 1; T++)
        if (T) return 1;
    T after_for = 0;
    { T T = sizeof(T); after_for += T; }
    T after_block = 0;
    if (sizeof(enum { T = 3 })) after_block = T;
    T after_if = sizeof(T);
    { unsigned T = 2; typedef char U; after_if += T * sizeof(U); }
    goto T;
T:  printf("%ld %ld %ld %d %d %d\n", after_for, after_block, after_if, shadows(0), takes_function(from_long),
           returns_pointer(0)(4));
}
