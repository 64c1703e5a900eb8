// What GCC and Clang accept as constant in a static initialiser.
#include <stddef.h>
#include <stdio.h>

struct s { char c; int a[4]; double d; };
struct s object = {1, {2, 3, 4, 5}, 6.5};
const int fixed = 7;
const char *const name = "name";
const struct s prototype = {8, {9}, 1.5};

int *member = &object.a[3] - 1;
long distance = &object.a[3] - object.a;
long as_integer = (long)&object + 4;
char by_hand[(size_t)&((struct s *)0)->a[2]];
int from_const = fixed * 2, from_string = "abc"[1], exists = &object ? 1 : 2, is_null = object.a == 0;
const char *alias = name + 1;
struct s copy = prototype, literal = (struct s){.d = 2.5};
int *elements = (int[]){10, 20} + 1;
_Complex double z = (1.0 + 2.0i) * (3.0 - 1.0i);
long double third = 1.0L / 3;
unsigned __int128 wide = (unsigned __int128)1 << 100;
int truncated = -2.9, compared = -1 < 0u;

int main(void) {
    printf("%d %ld %ld %zu\n", *member, distance, as_integer - (long)&object, sizeof by_hand);
    printf("%d %d %d %d %s\n", from_const, from_string, exists, is_null, alias);
    printf("%d %g %g %d\n", copy.a[0], copy.d, literal.d, *elements);
    printf("%g %g %.30Lf %d %d %d\n", __real__ z, __imag__ z, third, (int)(wide >> 98), truncated, compared);
}
