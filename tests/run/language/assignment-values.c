// The value of a struct's assignment stays what was assigned, whatever becomes of its source.
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

struct three { long elements[3]; } source = {{1}}, middle, targets[1];
struct wrapper { struct three inner; } wrapped = {{{1}}}, copy;

static int change_sources(void) { return source.elements[0]++, wrapped.inner.elements[0]++, 0; }
static long first(struct three value, int unused) { return value.elements[0] + unused; }
static long after_change(const long *elements) { return change_sources() + *elements; }

int main(void) {
    targets[change_sources()] = middle = source;
    CHECK(targets[0].elements[0] == middle.elements[0]);
    long seen = first((copy = wrapped).inner, change_sources());
    CHECK(seen == copy.inner.elements[0]);
    seen = after_change((middle = source).elements);
    CHECK(seen == middle.elements[0]);
    struct long_three { struct three parts[3]; } between;
    static union { struct long_three first; struct { long tag; struct long_three second; }; } shifted;
    for (int i = 0; i < 9; i++) shifted.first.parts[i / 3].elements[i % 3] = i;
    shifted.second = between = shifted.first;
    for (int i = 0; i < 9; i++) CHECK(shifted.second.parts[i / 3].elements[i % 3] == i);
    static struct { char bytes[32 << 20]; } one = {{7}}, two, three;
    three = two = one;
    CHECK(three.bytes[0] == 7);
}
