// Variable-length arrays have the right sizes, and give their stack back on every way out.
// Expected values are Clang's.
#include "../show.h"

static volatile int large = 1 << 20;
static void touch(char *bytes) { bytes[0] = bytes[large - 1] = 1; }

static long corner(int rows, int columns, long matrix[rows][columns]) {
    columns = 0;
    return matrix[rows - 1][2] + sizeof *matrix;
}

static inline __attribute__((always_inline)) int inlined(int round) {
    char array[large];
    touch(array);
    if (round & 1) return array[0];
    touch(__builtin_alloca(large));
    return 1;
}

int main(void) {
    int rounds = 0;
    for (int i = 0; i < 100; i++) { char a[large]; touch(a); rounds++; }
    for (int i = 0; i < 100; i++) { char a[large]; touch(a); if (++rounds) continue; }
    for (int i = 0; i < 100; i++) for (;;) { char a[large], b[large]; touch(a), touch(b); rounds++; break; }
    for (int i = 0; i < 100; i++) switch (i) default: { char a[large]; touch(a); rounds++; break; }
    for (int i = 0; i < 100; i++) { { char a[large]; touch(a); goto out; } out: rounds++; }
    for (int i = 0; i < 100; i++) rounds += ({ char a[large]; touch(a); a[0]; }) + inlined(i);
    {
    again:;
        char a[large];
        touch(a);
        if (++rounds < 800) goto again;
    }
    SHOW(rounds);

    int n = edges[3], evaluated = 0;
    long matrix[n][n + 1], (*row)[n + 1] = matrix;
    typedef short Cube[2][n][3];
    n = 1;
    matrix[6][2] = 40;
    SHOW(sizeof matrix + sizeof(Cube));
    SHOW(corner(7, 8, matrix));
    row += 3, row++;
    SHOW(row - matrix);
    SHOW((char *)&row[1][1] - (char *)matrix);
    SHOW(sizeof matrix[evaluated++] + sizeof(int[++n]));
    SHOW(evaluated + n);

    _Alignas(256) char aligned[n], fixed[3];
    SHOW(((unsigned long)aligned | (unsigned long)fixed) % 256);
}
