// A long static table holds what an automatic one with the same initializer does, also where later parts override it.
// flags: -w
#include <stdio.h>
#include <string.h>

#define TEN(x) x + 0, x + 1, x + 2, x + 3, x + 4, -(x + 5), x + 6, (x + 7), x + 8, x + 9
#define FIFTY(x) TEN(x), TEN(x + 10), TEN(x + 20), TEN(x + 30), TEN(x + 40)
#define MANY FIFTY(1), FIFTY(51), FIFTY(101), FIFTY(151), FIFTY(201), FIFTY(251), FIFTY(301), FIFTY(351)

// Small objects are never packed, so each table comes after some padding.
#define COMPARE(type, ...)                                                                                             \
    {                                                                                                                  \
        static struct { char padding[3856]; typeof(type) values; } table = {.values = {__VA_ARGS__}};                  \
        typeof(table) automatic = {.values = {__VA_ARGS__}};                                                           \
        if (memcmp(&table, &automatic, sizeof table)) printf("line %d differs\n", __LINE__);                                                                     \
    }

int target;
struct mixed {
    int numbers[400];
    unsigned low : 4, high : 28;
    int more;
    void *pointers[3];
    char text[8];
    long last[2];
};
union either {
    short numbers[400];
    unsigned bits : 3;
};

int main(void) {
    COMPARE(char[610], MANY)
    COMPARE(_Bool[610], MANY, 0, 0.5)
    COMPARE(unsigned short[610], MANY, -1)
    COMPARE(long[610], MANY, sizeof "between", sizeof(int[]){1, 2}, sizeof({ 1; }), 1L << 40)
    COMPARE(__int128[610], MANY, (__int128)-3 << 70)
    COMPARE(float[610], MANY, -0.0f, 0.1)
    COMPARE(long double[610], MANY, -1e300L)
    COMPARE(double _Complex[610], MANY, 2.0i, 3)
    COMPARE(struct mixed, MANY, 5, 6, 7, 0, &target, (void *)8, "text", 9, 10)
    COMPARE(int[610], MANY, [500] = 1, 2, [600 ... 602] = 3, 4)
    COMPARE(int[610], MANY, [256] = 7, 8, 9, [300] = 0, [399] = 1, 2, [301] = 3, [300] = 4)
    COMPARE(int[610], MANY, [250 ... 260] = 0, [390 ... 410] = 5)
    COMPARE(int[100][4], MANY, [70] = {1}, [80] = {}, [99][1] = 2, [64] = {[3] = 4})
    COMPARE(char[50][8], MANY, [40] = "ab", [40][5] = 1)
    COMPARE(int[3][400], [0 ... 1] = {MANY}, {MANY}, [1][300] = 1)
    COMPARE(union either[2], [0].numbers = {MANY}, [1].numbers = {MANY}, [0].bits = 5)
    static const float read_back = (const float[]){MANY}[399];
    static const int *pointers[] = {[0 ... 299] = 0, 0, &target, (void *)0};
    static const struct { int many[400]; float last; } small = {{MANY}, 1.5, .many = {0}};
    static const float read_last = small.last;
    static const long unsized[] = {MANY, MANY};
    printf("%g %g %d %zu\n", read_back, read_last, pointers[301] == &target, sizeof unsized);
}
