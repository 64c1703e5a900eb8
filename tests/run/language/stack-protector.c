// Writing past a buffer is caught before the function returns.
// flags: -fstack-protector
// flags: -fstack-protector-strong
// flags: -fstack-protector-all
#include <stdlib.h>
#include <string.h>
#include "../show.h"

void __stack_chk_fail(void) {
    puts("caught");
    exit(0);
}

static void fill(int length) {
    char buffer[16];
    memset(buffer, 'x', length);
}

int main(void) {
    fill(edges[1] * 16);
    puts("within bounds");
    fill(edges[1] * 48);
    return 1;
}
