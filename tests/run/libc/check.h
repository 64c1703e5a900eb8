/* What the C library's tests share. The expected outputs are glibc's. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (printf("line %d: %s\n", __LINE__, #__VA_ARGS__), exit(1)))
#define SAME(left, right) CHECK(!strcmp(left, right))

/* A fixed sequence. */
static inline uint64_t random_bits(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state ^ state >> 32) * 0x9e3779b97f4a7c15u ^ state >> 29;
}

static inline unsigned below(unsigned limit) {
    return (random_bits() >> 20) % limit;
}

/* Long outputs are compared by digest. Build with -DVERBOSE to see the texts themselves. */
static uint64_t digest;

static inline void absorb(const char *text) {
#ifdef VERBOSE
    puts(text);
#endif
    do
        digest = (digest ^ (unsigned char)*text) * 1099511628211u + 1;
    while (*text++);
}

#define ABSORB(...)                                 \
    do {                                            \
        static char text_[20000];                   \
        snprintf(text_, sizeof text_, __VA_ARGS__); \
        absorb(text_);                              \
    } while (0)

static inline void report(const char *name) {
    printf("%s %016llx\n", name, (unsigned long long)digest);
    digest = 0;
}
