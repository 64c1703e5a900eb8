/* More live values than registers: in leaves, across calls of every frequency, and within one expression. */
#include "check.h"

#define EACH8(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7)
#define EACH(f) EACH8(f, 1) EACH8(f, 2) EACH8(f, 3) EACH8(f, 4) EACH8(f, 5)
#define DECLARE(n) value v##n = seed + n;
#define STIR(n) last = v##n = v##n + last - v13;
#define SUM(n) last = last + last + v##n;
#define TREE2(a, b) ((p[a] - v1##b) * (p[b] + v2##a) - (p[a] + v3##a) * (p[b] - v4##b))
#define TREE3(a, b) (TREE2(a, b) * TREE2(b, a) - TREE2(b, b) * TREE2(a, a))

#define FUNCTION(name, type, call)                               \
    static type name(type seed, const type *p, int rounds) {     \
        typedef type value;                                      \
        EACH(DECLARE)                                            \
        value last = seed;                                       \
        for (int round = 0; round < rounds; round++) {           \
            EACH(STIR)                                           \
            call;                                                \
            last = last + (TREE3(0, 1) - TREE3(1, 2));           \
        }                                                        \
        EACH(SUM)                                                \
        return last;                                             \
    }
#define FUNCTIONS(name, type)              \
    FUNCTION(name##_leaf, type, )          \
    FUNCTION(name##_hot, type, scramble()) \
    FUNCTION(name##_cold, type, if (__builtin_expect(round == 1, 0)) scramble())

typedef uint32_t vector __attribute__((vector_size(16)));
FUNCTIONS(words, uint32_t)
FUNCTIONS(longs, uint64_t)
FUNCTIONS(doubles, double)
FUNCTIONS(vectors, vector)

static long rotate(int depth, long a, long b, long c, long d, double e, double f, double g) {
    return depth ? rotate(depth - 1, b, c + a, d, a, f, g, e) : a + 2 * b + 3 * c + 5 * d + (long)(7 * e + 11 * f + 13 * g);
}

static long many(long (*next)(), long a, long b, long c, long d, long e, long f, long g, long h, int i, char j) {
    return next ? next(0L, h, a * g, f, e + b, d, c, b, a, j, i) : a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + 8 * h + 9 * i + 10 * j;
}

int main(void) {
    const uint32_t words[] = {3, 5, 7};
    const double doubles[] = {0.5, 0.25, 2};
    const vector vectors[] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
    CHECK(words_leaf(1, words, 3) == words_hot(1, words, 3) && words_leaf(1, words, 3) == words_cold(1, words, 3));
    CHECK(longs_leaf(1, edges + 8, 3) == longs_hot(1, edges + 8, 3) && longs_leaf(1, edges + 8, 3) == longs_cold(1, edges + 8, 3));
    CHECK(doubles_leaf(1, doubles, 2) == doubles_hot(1, doubles, 2) && doubles_leaf(1, doubles, 2) == doubles_cold(1, doubles, 2));
    vector leaf = vectors_leaf(vectors[0], vectors, 3);
    vector hot = vectors_hot(vectors[0], vectors, 3), cold = vectors_cold(vectors[0], vectors, 3);
    for (int lane = 0; lane < 4; lane++) {
        CHECK(leaf[lane] == hot[lane] && leaf[lane] == cold[lane]);
        mix(leaf[lane]);
    }
    mix(words_leaf(1, words, 3)), mix(longs_leaf(1, edges + 8, 3));
    report("pressure");
    printf("%ld %ld\n", rotate(7, 1, 2, 3, 4, 5, 6, 7), many((long (*)())many, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
}
