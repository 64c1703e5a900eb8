#include <stdio.h>

struct inner { int x, y; };
struct outer { struct inner a[2]; char text[6]; union { struct inner i; long l; short s; } u; unsigned low : 3, high : 7; };
static int calls;
static int next(void) { return ++calls; }

static void show(const struct outer *o) {
    printf("%d %d %d %d %.6s %d %d %u %u\n", o->a[0].x, o->a[0].y, o->a[1].x, o->a[1].y, o->text, o->u.i.x, o->u.i.y, o->low, o->high);
}

#define BOTH(...) do { static struct outer s = {__VA_ARGS__}; struct outer a = {__VA_ARGS__}; show(&s); show(&a); } while (0)

int main(void) {
    BOTH(1, 2, 3, 4, "elided", 5, 6, 7, 8);
    BOTH(.high = 9, .a[1].y = 4, "next", .a[0] = {1, 2}, 3);
    BOTH(.a[0].y = 2, .a[0] = {1}, .text = "abcde", .text[1] = 'X');
    BOTH(.u.l = -1, .u.i.x = 3, .text[4] = 'z', .text = "ab");
    BOTH(.u.i.y = 2, .low = 1, .u.i.x = 1, .low = 6);
    BOTH(.a[1].y = 9, .a[0 ... 1] = {5}, .text[0 ... 4] = '-', .text[2] = '+');
    union choice { long whole; struct inner part; };
    struct { union choice c; } earlier = {.c.part.x = 1}, later = {-1, .c.part.x = 2};
    printf("%d %d %d\n", earlier.c.part.y, later.c.part.x, later.c.part.y);
    int once[] = {[1 ... 3] = next(), next()};
    printf("%zu %d %d %d %d %d\n", sizeof once, once[0], once[1], once[3], once[4], calls);
    char braced[] = {"abc"}, grid[][3] = {"ab", {'c'}, "def"};
    int scalar = {4};
    static struct { int n; short rest[]; } flexible = {1, {2, 3, 4}};
    printf("%zu %zu %c %d %d\n", sizeof braced, sizeof grid, grid[2][2], scalar, flexible.rest[2]);
}
