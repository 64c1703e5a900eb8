// flags: -std=c11 -w
/* A program may use the names that ISO C leaves free, and may replace malloc. */
#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int index = 1, read = 2, write = 3, open = 4, isatty = 5, environ = 6, timezone = 7, strnlen = 8, random = 9;
int strdup = 10, kill = 11, select = 12, uint = 13, off_t = 14;

int getline(char line[], int limit) {
    return snprintf(line, limit, "%.3s", "own line");
}

static _Alignas(16) char pool[1 << 18];
static size_t used;

void *malloc(size_t size) {
    used += (size + 15) / 16 * 16;
    return pool + sizeof pool - used;
}

void *calloc(size_t count, size_t size) {
    return malloc(count * size);
}

void free(void *block) {
}

int main(void) {
    char line[16];
    FILE *file = tmpfile();
    getline(line, sizeof line);
    fputs(line, file);
    rewind(file);
    srand(1);
    printf("%s %d %d %d\n", fgets(line, sizeof line, file), used > 0, rand(), strchr(line, 'w') - line);
    printf("%d\n", localtime(&(time_t){1000000000})->tm_year);
    printf("%d\n", index + read + write + open + isatty + environ + timezone + strnlen + random + strdup + kill +
                       select + uint + off_t);
}
