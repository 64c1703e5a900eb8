// Constants in indices, increments in accesses and the first tests of loops keep their meaning.
// flags:
// flags: -fwrapv
#include "../show.h"

static int array[40];

int main(void) {
    int count = 0, *middle = array + 20, *cursor = array;
    for (int i = 0; i < COUNT(array); i++) *cursor++ = i * i;
    int minus_two = edges[24];
    unsigned wrapping = minus_two;
    unsigned long wide = minus_two;
    SHOW(middle[minus_two + 5] + middle[minus_two - 5] + *(middle - (minus_two + 3)) + middle[wide + 1]);
    SHOW(array[wrapping + 7] + array[(unsigned char)(minus_two + 1) - 250]);
    unsigned char small = 255;
    SHOW((middle - 250)[small++] + array[small++]);
    SHOW(array[array[count++] + 2] + *--cursor + count);

    for (int i = -1; i < 3u; i++) count += 1000;
    for (signed char i = -3; i < minus_two + 3; i++) count += 100;
    for (long i = 5; i != 5; i++) count += 1000;
    for (int i = 0; i < 2.5; i++) count += 10;
    SHOW(count);
}
