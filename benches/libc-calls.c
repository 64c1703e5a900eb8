/* Calls one part of the C library many times: `libc-calls NAME`. Without a name, lists them.
 * Build with -fno-builtin, link with each library in turn, and count the instructions executed. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REPEAT(count) for (unsigned round = 0; round < (count); round++)

static char left[8192], right[8192], line[512];
static void *blocks[20000];
static uint64_t state = 1;
static volatile intptr_t result;

static uint32_t next(void) {
    state = state * 6364136223846793005u + 1;
    return state >> 32;
}

static void malloc_reuse(void) {
    REPEAT(100000) {
        free(blocks[round % 64]);
        blocks[round % 64] = malloc(next() % 256);
    }
}

static void malloc_bulk(void) {
    REPEAT(5) {
        for (int index = 0; index < 20000; index++)
            blocks[index] = malloc(16 + next() % 512);
        for (int index = 0; index < 20000; index++)
            free(blocks[index]);
    }
}

static void malloc_large(void) {
    REPEAT(30000) {
        free(blocks[round % 512]);
        blocks[round % 512] = malloc(next() % 32768);
    }
}

static void realloc_grow(void) {
    REPEAT(50000) blocks[round % 50] = realloc(blocks[round % 50], 8 + round / 4);
}

/* Each routine runs on short and on long operands, at varying alignment. */
#define STRING_CASES(name, call)                    \
    static void name(unsigned count, size_t most) { \
        memset(left, 'x', sizeof left);             \
        memset(right, 'x', sizeof right);           \
        REPEAT(count) {                             \
            char *a = left + round % 16;            \
            char *b = right + round / 16 % 16;      \
            size_t size = round * 37 % most;        \
            a[size] = b[size] = 0;                  \
            result = (intptr_t)call;                \
            a[size] = b[size] = 'x';                \
        }                                           \
    }                                               \
    static void name##_short(void) {                \
        name(100000, 32);                           \
    }                                               \
    static void name##_long(void) {                 \
        name(5000, 4096);                           \
    }

STRING_CASES(run_memcpy, memcpy(a, b, size))
STRING_CASES(run_memset, memset(a, 'x', size))
STRING_CASES(run_memcmp, memcmp(a, b, size))
STRING_CASES(run_strlen, strlen(a))
STRING_CASES(run_strcmp, strcmp(a, b))
STRING_CASES(run_strchr, strchr(a, 'y'))
STRING_CASES(run_strcpy, strcpy(a, b))

static void printf_integers(void) {
    REPEAT(10000) snprintf(line, sizeof line, "item %d of %5u: %s, %#lx\n", round, next() % 1000, "name", state);
}

static void printf_floats(void) {
    REPEAT(5000) {
        double value = next() / 1000.0;
        snprintf(line, sizeof line, "%.2f %g %.17g", value, value, value);
    }
}

static void parse_all(const char *const *texts) {
    REPEAT(10000) strtod(texts[round % 4], NULL);
}

static void strtod_short(void) {
    parse_all((const char *[]){"1.5", "42", "0.001", "-273.15"});
}

static void strtod_long(void) {
    parse_all((const char *[]){"3.141592653589793", "0.30000000000000004", "6.02214076e23", "1.602176634e-19"});
}

static void strtod_extreme(void) {
    parse_all((const char *[]){"1.7976931348623157e308", "2.2250738585072014e-308", "1e200", "1.2345e-150"});
}

static void strtol_decimal(void) {
    REPEAT(20000) strtol(&"123456789"[round % 9], NULL, 10);
}

static void scanf_line(void) {
    int number;
    double value;
    REPEAT(5000) sscanf("12345 word 2.5", "%d %s %lf", &number, line, &value);
}

static void stream_bytes(void) {
    FILE *file = tmpfile();
    REPEAT(100000) putc(round % 40 ? 'x' : '\n', file);
    rewind(file);
    REPEAT(100000) getc(file);
    rewind(file);
    while (fgets(line, sizeof line, file))
        continue;
}

static int by_key(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static void sort(size_t size) {
    enum { COUNT = 10000 };
    char *elements = malloc(COUNT * size);
    REPEAT(COUNT) * (uint32_t *)(elements + round * size) = next();
    qsort(elements, COUNT, size, by_key);
}

static void qsort_integers(void) {
    sort(4);
}

static void qsort_records(void) {
    sort(40);
}

static void nothing(void) {
}

#define CASE(function) {#function, function}
#define BOTH(name)                          \
    {#name "_short", run_##name##_short}, { \
        #name "_long", run_##name##_long    \
    }

static const struct {
    const char *name;
    void (*run)(void);
} cases[] = {
    CASE(nothing),        CASE(malloc_reuse),   CASE(malloc_bulk),     CASE(malloc_large),  CASE(realloc_grow),
    BOTH(memcpy),         BOTH(memset),         BOTH(memcmp),          BOTH(strlen),        BOTH(strcmp),
    BOTH(strchr),         BOTH(strcpy),         CASE(printf_integers), CASE(printf_floats), CASE(strtod_short),
    CASE(strtod_long),    CASE(strtod_extreme), CASE(strtol_decimal),  CASE(scanf_line),    CASE(stream_bytes),
    CASE(qsort_integers), CASE(qsort_records),
};

int main(int argc, char **argv) {
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        if (argc < 2)
            puts(cases[index].name);
        else if (!strcmp(argv[1], cases[index].name))
            cases[index].run();
    }
}
