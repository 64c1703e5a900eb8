// Vectors built, reinterpreted, shuffled, converted and passed.
#include <stdarg.h>
#include "../show.h"

#define VECTOR(T, size) __attribute__((vector_size(size))) T
typedef VECTOR(int, 16) Ints;
typedef VECTOR(float, 16) Floats;
typedef VECTOR(short, 8) Shorts;
typedef VECTOR(char, 4) Tiny;
typedef VECTOR(double, 32) Doubles;
typedef VECTOR(__int128, 16) Single;

#define SHOW_LANES(value) do { \
        __auto_type lanes = (value); \
        printf("%s =", #value); \
        for (int i = 0; i < COUNT(lanes); i++) printf(" %g", (double)lanes[i]); \
        puts(""); \
    } while (0)

static Ints global = {1, 2, 3};
static Doubles combine(Tiny tiny, Shorts shorts, Doubles doubles, Single single) { return doubles + tiny[1] + shorts[2] + (int)single[0]; }
static Single doubled(Single single) { return single + single; }
static inline __attribute__((always_inline)) Ints with_first(Ints vector, int lane) { vector[0] = lane; return vector; }

static Floats last(int count, ...) {
    va_list list;
    va_start(list, count);
    while (--count) va_arg(list, Floats);
    Floats result = va_arg(list, Floats);
    va_end(list);
    return result;
}

int main(void) {
    int n = edges[3];
    Ints a = {n, -2, 30, n + 1}, mask = {3, 4, n, 9};
    Floats floats = __builtin_convertvector(a, Floats);
    Shorts shorts = __builtin_convertvector(a, Shorts);
    Doubles doubles = __builtin_convertvector(floats / 4, Doubles);
    SHOW_LANES(doubles);
    SHOW_LANES(__builtin_convertvector(doubles, Ints));
    SHOW_LANES(__builtin_shuffle(a, mask));
    SHOW_LANES(__builtin_shuffle(a, global, mask));
    SHOW_LANES(__builtin_shufflevector(a, global, 7, 0, 5, 2));
    SHOW_LANES(__builtin_shufflevector(floats, floats, 1, 0));
    SHOW_LANES((Ints)floats >> 23);
    SHOW_LANES((Tiny)0x04030201);
    SHOW((long)shorts);
    SHOW_LANES((Shorts)(long)n);
    SHOW((__int128)a >> 64);
    SHOW_LANES((Ints)(__int128)-n);
    SHOW_LANES(combine((Tiny){1, 2}, shorts, doubles, doubled((Single){50})));
    SHOW_LANES(last(2, floats, floats * floats));
    SHOW_LANES(with_first(a, 0) + a);
    int *lane = &global[3];
    *lane = 4;
    SHOW_LANES(global);
}
