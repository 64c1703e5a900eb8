#include <stddef.h>
#include <stdio.h>

#define A(...) __attribute__((__VA_ARGS__))
struct A(packed) before { char c; int i; };
struct after { char c; int i; } A(packed, aligned(2)) after;
struct member { char c; int i A(packed), j A(aligned(8)); };
enum A(packed) small { S A(deprecated), T };
typedef int A(mode(byte)) tiny;
typedef unsigned wide A(__mode__(__TI__));
typedef long A(aligned(2)) loose;
int A(unused) first, A(aligned(64)) second, *A(unused) const third A(, unused, );
void(A(noreturn) * pointer)(int A(unused), char *A(unused), void (*)(void) A(noreturn));
A(noinline) static int f(A(unused) int x) { return 1; }

#pragma pack(push, outer, 2)
struct two { char c; long l; };
#pragma pack(push, 1)
struct one { char c; int bits : 30; };
#pragma pack(pop, outer)
struct restored { char c; long l; };

int main(void) {
    switch (f(0)) {
    case 1: A(fallthrough);
    case 2: f(0); A(fallthrough);
    default: break;
    }
label: A(unused) f(0);
    printf("%zu %zu %zu %zu %zu\n", sizeof(struct before), sizeof after, offsetof(struct member, i), offsetof(struct member, j), sizeof(enum small));
    printf("%zu %zu %zu %zu %zu\n", sizeof(tiny), sizeof(wide), _Alignof(loose), __alignof__(first), __alignof__(second));
    printf("%zu %zu %zu\n", sizeof(struct two), sizeof(struct one), sizeof(struct restored));
}
