// The stack: alloca, and frame and return addresses. Expected values are Clang's.
#include <string.h>
#include "../show.h"

static void *callers_frame(void) { return __builtin_frame_address(1); }
static void *callers_return(void) { return __builtin_return_address(1); }
static int agrees(void) { return callers_return() == __builtin_extract_return_addr(__builtin_return_address(0)); }
static long sum(long a, long b, long c, long d, long e, long f, long g, long h, char *i, long j) { return a + h + *i + j; }

int main(void) {
    SHOW(callers_frame() == __builtin_frame_address(0));
    SHOW(agrees());
    char *blocks[4];
    for (int i = 0; i < 4; i++) blocks[i] = memset(__builtin_alloca(i * 9 + 1), i, i * 9 + 1);
    for (int i = 0; i < 4; i++) SHOW(blocks[i][i * 9] + (long)blocks[i] % 16);
    SHOW(sum(1, 2, 3, 4, 5, 6, 7, 8, strcpy(__builtin_alloca(edges[4]), "A"), 10));
    volatile long aligned = (long)__builtin_alloca_with_align(3, 1024);
    SHOW(aligned % 128);
}
