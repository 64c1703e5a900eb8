/* An increment or an assignment keeps its place among the reads around it. */
#include "check.h"

static long first(long a, long b) { return scramble(), a * 100 + b; }
static int consume(const char *p) { return (int)first(*p++, 0); }
static char next(const char *p) { return *p++; }

int main(void) {
    char text[16] = "abcdefghijklmno", copy[16] = "";
    const char *from = text;
    char *to = copy;
    while ((*to++ = *from++) != 'e') {}
    CHECK(to == copy + 5 && from == text + 5 && copy[4] == 'e' && !copy[5]);
    while (*from++) {}
    CHECK(from == text + 16);
    from = text, to = text + 9;
    CHECK(first(*from++, *to--) == 'a' * 100 + 'j' && *from == 'b' && *to == 'i');
    CHECK(consume(text) == 'a' * 100 && next(text + 1) == 'b');

    long values[8] = {0}, *cursor = values;
    int i = 0, n = 5;
    while (n--) values[i++] = n;
    CHECK(i == 5 && n == -1 && values[0] == 4 && values[4] == 0);
    long sum = *cursor++ + i--;
    sum += cursor++[1];
    CHECK(sum == 4 + 5 + 2 && cursor == values + 2 && i == 4);
    long **link = &cursor;
    *link++ = values;
    CHECK(cursor == values && link == &cursor + 1);

    struct big { char bytes[300]; } bigs[2] = {{{7}}, {{9}}}, *big = bigs;
    CHECK(big++->bytes[0] == 7 && big--->bytes[0] == 9 && big == bigs);

    long a = 1, b = 2, old;
    old = a + b, a = b, b = old;
    CHECK(a == 2 && b == 3);
    old = values[0], values[0] = 9;
    CHECK(old == 4);
    long both = (a = b * 7) + (old = b - 1);
    CHECK(both == 23 && a == 21 && old == 2);
}
