// Automatic and static objects get the same bytes, whatever the stack held before.
#include <string.h>
#include "../show.h"

struct inner { char text[6]; short number; };
struct outer { int first; struct inner inner[3]; long last; };
union either { char bytes[8]; long number; };

static void dirty(void) {
    volatile char stack[100000];
    memset((char *)stack, 0xa5, sizeof stack);
}

#define CASE(name, declarator, ...) \
    static void name(void) { \
        typedef __typeof__(declarator) T; \
        static T constant = __VA_ARGS__; \
        T automatic = __VA_ARGS__; \
        printf("%d ", memcmp(&constant, &automatic, sizeof constant) | memcmp(&constant, &(T)__VA_ARGS__, sizeof constant)); \
        MIX_OBJECT(constant), show_digest(#name); \
    }
CASE(short_text, char[20], {"abc"})
CASE(exact_text, char[11], {"hello world"})
CASE(wide_text, unsigned[5], {L"ab"})
CASE(zeros, long[40], {0})
CASE(holes, int[30], {[1] = 1, [5] = 2, [9] = 0, [12] = 3, [20] = 4, [22] = 5})
CASE(table, short[12], {1, 2, 3, 0, 5, 6, 7, 8, 9, 10})
CASE(sparse, int[9000], {1, 2, 3, 4, [4000 ... 4010] = 5, [8990] = 6})
CASE(overwritten, struct outer, {1, {{"hello", 2}}, .inner[0].text[1] = 0, .inner[2].number = 3})
CASE(other_member, union either, {.number = -1, .bytes = {1}})
CASE(reals, double[3], {-0.0, 0.0, 1})

struct big { long words[5]; };
static struct big shared = {{1, 2, 3, 4, 5}};
static struct big reversed(const struct big *from) { return (struct big){{from->words[4], 0, 0, 0, from->words[0]}}; }
static struct big spoiled(struct big copy) { copy.words[0] += shared.words[0]; return copy; }

int main(void) {
    void (*cases[])(void) = {short_text, exact_text, wide_text, zeros, holes, table, sparse, overwritten, other_member, reals};
    for (int i = 0; i < COUNT(cases); i++) dirty(), cases[i]();

    shared = reversed(&shared);
    SHOW(shared.words[0] * 10 + shared.words[4]);
    struct big local = spoiled(shared);
    local = spoiled(local);
    SHOW(local.words[0] * 10 + shared.words[0]);
    struct { int x, y; } point = {1, 2}, other;
    other = point = (__typeof__(point)){point.y, point.x};
    SHOW(other.x * 10 + other.y);
    SHOW((point.x ? reversed(&local) : local).words[4]);

    int total = 0;
    for (int i = 0; i < 3; i++) {
        int *fresh = (int[2]){i};
        total += fresh[0] + fresh[1]++;
    }
    SHOW(total);

    struct inner pairs[3] = {{"a", 1}, {"b", 2}}, *from = pairs, *to = pairs + 2;
    *to-- = *from++;
    pairs[total++ - 3] = *from++;
    SHOW(pairs[0].number * 10 + pairs[2].number + (from - to) * 100);
}
