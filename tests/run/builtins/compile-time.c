// Builtins that the compiler answers by itself, and hints that change no value.
// flags: -O2
#include <stdarg.h>
#include "../show.h"

struct record { int head; char name[10]; char tail[4]; } global;

static inline __attribute__((always_inline)) int is_constant(int n) { return __builtin_constant_p(n + 1); }
static inline __attribute__((always_inline)) long room(void *pointer) { return __builtin_object_size(pointer, 0); }

static long twice_over(int count, ...) {
    va_list list, copy;
    long total = 0;
    va_start(list, count);
    va_copy(copy, list);
    for (int i = 0; i < count; i++) total += va_arg(list, int);
    total *= va_arg(copy, int);
    va_end(copy), va_end(list);
    return total;
}

int main(void) {
    int n = edges[3], effects = 0;
    struct record *volatile hidden = &global, *unknown = hidden;
    char buffer[20];
    SHOW(__builtin_constant_p(3 * 4) + 2 * __builtin_constant_p(n) + 4 * __builtin_constant_p("text") + 8 * __builtin_constant_p(effects++));
    SHOW(is_constant(3) + 2 * is_constant(n));
    SHOW(sizeof __builtin_choose_expr(1, buffer, 0.0) + __builtin_choose_expr(0, effects++, 2));
    __builtin_choose_expr(1, effects, n) += 10;
    SHOW(__builtin_types_compatible_p(int, const int) + 2 * __builtin_types_compatible_p(int, long));
    printf("%d %d %d %d %d\n", __builtin_classify_type(n), __builtin_classify_type(buffer), __builtin_classify_type(1.f),
           __builtin_classify_type(1.i), __builtin_classify_type(global));
    SHOW(__builtin_object_size(buffer + 3, 0));
    SHOW(__builtin_object_size(&global.name[2], 0));
    SHOW(__builtin_object_size(&global.name[2], 1));
    SHOW(__builtin_object_size(unknown->name, 1));
    SHOW(__builtin_object_size(unknown->tail, 1));
    SHOW(__builtin_object_size(unknown, 2));
    SHOW(room(buffer) + room(unknown));
    SHOW(__builtin___sprintf_chk(buffer, 0, -1, "%d", n) + *(char *)__builtin___memcpy_chk(buffer, "A", 2, sizeof buffer));

    SHOW(__builtin_expect(n, effects++) + __builtin_expect_with_probability(n, 1, 0.5));
    if (__builtin_expect(n > 3 && effects, 0)) puts("unexpected");
    if (n < 0) __builtin_unreachable();
    if (n > 100) __builtin_trap();
    __builtin_prefetch(buffer + effects++), __builtin_prefetch(0, 1, 0);
    SHOW(__builtin_assume_aligned(&global, 4) == &global);
    SHOW(effects);
    SHOW(twice_over(3, 2, 3, 4));
    SHOW(__builtin_LINE());
    puts(__builtin_FUNCTION());
}
