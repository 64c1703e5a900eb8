/* mcc --run examples/mandelbrot.c -- 100 */
#include <stdio.h>
#include <stdlib.h>

static const char shades[] = " .,:;=+*%#@";

static char shade(double real, double imaginary) {
    double x = 0, y = 0;
    for (size_t step = 0; step < 3 * (sizeof shades - 1); step++) {
        double next = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next;
        if (x * x + y * y > 4) return shades[step / 3];
    }
    return '@';
}

int main(int argc, char **argv) {
    int columns = argc > 1 ? atoi(argv[1]) : 72, rows = columns / 3;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++)
            putchar(shade(3.0 * column / columns - 2.2, 2.4 * (row + 0.5) / rows - 1.2));
        putchar('\n');
    }
}
