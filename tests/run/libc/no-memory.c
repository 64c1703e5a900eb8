// flags: -fno-builtin
/* What works, and what fails cleanly, when malloc has nothing to give. */
#include "check.h"
#include <errno.h>

void *malloc(size_t size) {
    (void)size;
    errno = ENOMEM;
    return NULL;
}

static int by_value(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

int main(void) {
    static int values[2003];
    for (size_t index = 0; index < COUNT_OF(values); index++)
        values[index] = index * 811 % COUNT_OF(values);
    qsort(values, COUNT_OF(values), sizeof *values, by_value);
    for (size_t index = 0; index < COUNT_OF(values); index++)
        CHECK(values[index] == (int)index);
    CHECK(!strdup("text") && !fopen("/dev/null", "r") && errno == ENOMEM);
    printf("%2$s %1$.3f\n", 0.5, "printf");
}
