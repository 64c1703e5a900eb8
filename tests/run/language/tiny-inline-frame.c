// A short function with large objects keeps them out of the frames of a deep recursion that calls it.
#include <stdio.h>

struct block { char bytes[1 << 16]; };
static struct block shared = {"7"};

__attribute__((noinline)) struct block fetch(void) { return shared; }
__attribute__((noinline)) int first(struct block block) { return block.bytes[0]; }

static inline int has_array(int n) { char text[1 << 16]; return snprintf(text, sizeof text, "%d", n); }
static inline int has_result(void) { return fetch().bytes[0]; }
static inline int has_argument(void) { return first(shared); }

#define RECURSION(name, last) int name(int n) { return n ? name(n - 1) ^ 1 : last; }
RECURSION(with_array, has_array(n))
RECURSION(with_result, has_result())
RECURSION(with_argument, has_argument())

int main(void) {
    return with_array(10000) != 1 || with_result(10000) != '7' || with_argument(10000) != '7';
}
