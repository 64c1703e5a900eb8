/* Frames of every shape keep their locals, arguments and alignment. */
// flags:
// flags: -fstack-protector-all -fstack-clash-protection -mbranch-protection=standard
#include <stdarg.h>
#include <string.h>

#include "check.h"

static long stacked(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j) {
    scramble();
    return a + b + c + d + e + f + g + h + 100 * i + 1000 * j;
}

#define ARGUMENTS long a, long b, long c, long d, long e, long f, long g, long h, long i, long j
#define FRAME(name, size, align, call)                                                       \
    static long name(ARGUMENTS) {                                                            \
        _Alignas(align) volatile char bytes[size];                                           \
        volatile long small = j;                                                             \
        bytes[0] = i, bytes[size / 2] = 5, bytes[size - 1] = h;                              \
        long result = call;                                                                  \
        return (uintptr_t)bytes % align ? -1 : result + bytes[0] + bytes[size / 2] + bytes[size - 1] + small; \
    }
#define FRAMES(size, align)                                                    \
    FRAME(leaf_##size, size, align, a + b + c + d + e + f + g + h + 100 * i + 1000 * j) \
    FRAME(caller_##size, size, align, stacked(a, b, c, d, e, f, g, h, i, j))
#define SIZES(f) f(3, 1) f(200, 16) f(470, 8) f(1000, 64) f(5000, 4) f(70001, 4096) f(3000000, 16)
SIZES(FRAMES)

static long dynamic(int n, ARGUMENTS) {
    _Alignas(128) volatile long fixed = 42;
    long total = 0;
    char *first = NULL;
    for (int round = 0; round < 3; round++) {
        char array[n];
        memset(array, 1, sizeof array);
        CHECK(!first || first == array);
        first = array;
        total += stacked(a, b, c, d, e, f, g, h, i, j) + array[0] + array[n - 1];
    }
    char *kept = __builtin_alloca(n);
    memset(kept, 2, n);
    total += stacked(a, b, c, d, e, f, g, h, i, j);
    CHECK((uintptr_t)kept % 16 == 0 && (uintptr_t)&fixed % 128 == 0);
    return total + kept[0] + kept[n - 1] + fixed;
}

static double variadic(int count, double scale, ...) {
    va_list list;
    va_start(list, scale);
    double total = 0;
    while (count--) {
        scramble();
        total += va_arg(list, long);
        total += scale * va_arg(list, double);
    }
    va_end(list);
    return total;
}

static void scopes(void) {
    char outer[40];
    memset(outer, 1, sizeof outer);
    { char one[100]; memset(one, 2, sizeof one); { char inner[80]; memset(inner, 4, sizeof inner); } CHECK(one[0] == 2 && one[99] == 2); }
    { char other[100]; memset(other, 3, sizeof other); CHECK(other[99] == 3); }
    CHECK(outer[0] == 1 && outer[39] == 1);
}

int main(void) {
#define CALL(size, align)                                       \
    CHECK(leaf_##size(1, 2, 3, 4, 5, 6, 7, 8, 9, 10) == 10968); \
    CHECK(caller_##size(1, 2, 3, 4, 5, 6, 7, 8, 9, 10) == 10968);
    SIZES(CALL)
    CHECK(dynamic(1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10) == 4 * 10936 + 52);
    CHECK(dynamic(100001, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10) == 4 * 10936 + 52);
    CHECK(variadic(9, 2, 1L, 1., 2L, 2., 3L, 3., 4L, 4., 5L, 5., 6L, 6., 7L, 7., 8L, 8., 9L, 9.) == 135);
    scopes();
}
