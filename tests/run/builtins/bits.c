// Counting and swapping bits, at run time and in constant expressions.
#include "../show.h"

#define FAMILY(name, value) mix(__builtin_##name(value)), mix(__builtin_##name##l(value)), mix(__builtin_##name##ll(value))
#define ALL(X, value) \
    X(popcount, value), X(parity, value), X(ffs, value), X(clrsb, value), X(clz, value | 1), X(ctz, value | 1 << 30)

static const long folded[] = {
    __builtin_clz(1), __builtin_clzl(255), __builtin_ctzll(1ull << 40), __builtin_popcount(-1), __builtin_parityl(7),
    __builtin_ffs(0), __builtin_ffsl(8), __builtin_clrsb(-2), __builtin_clrsbl(0), __builtin_bswap16(0x1234),
    __builtin_bswap32(0x80), __builtin_bswap64(1), __builtin_abs(-4),
};

int main(void) {
    for (int i = 0; i < COUNT(edges); i++) {
        long value = edges[i];
        ALL(FAMILY, value);
        mix(__builtin_bswap16(value)), mix(__builtin_bswap32(value)), mix(__builtin_bswap64(value));
        mix_wide(__builtin_bswap128(edges[i]));
    }
    show_digest("bits");
    for (int i = 0; i < COUNT(folded); i++) SHOW(folded[i]);
}
