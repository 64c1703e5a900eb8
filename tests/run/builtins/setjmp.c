// GCC's own setjmp and longjmp, which keep the caller's registers.
#include "../show.h"

static void *buffer[5];

static void leap(int depth) {
    if (depth) leap(depth - 1);
    __builtin_longjmp(buffer, 1);
}

static int land(int value) {
    if (__builtin_setjmp(buffer)) return value + 1;
    leap(3);
    return 0;
}

int main(void) {
    int total = 0;
    for (int i = 0; i < 5; i++) total += land(i);
    SHOW(total);
}
