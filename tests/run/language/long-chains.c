// Chains of operators and of `else if` that are too long for plain recursion.
#include "../show.h"

#define TEN(...) __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__ __VA_ARGS__
#define MANY(...) TEN(TEN(TEN(TEN(__VA_ARGS__))))

struct link { struct link *next; };

int main(void) {
    int one = edges[1], count = 0;
    struct link link = {&link}, *start = &link;
    int sum = 0 MANY(+ one + one);
    SHOW(sum);
    MANY(count++,) (void)0;
    MANY(if (count-- == 3) one = 7; else) one = 0;
    start = start MANY(->next);
    SHOW(count * 10 + one + (start == &link));
}
