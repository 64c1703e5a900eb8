// The type-generic counts, rotations and reversals. Expected values are Clang's.
// flags: -std=gnu23
#include "../show.h"

#define COUNTS(T) mix(__builtin_clzg((T)edges[i], -1)), mix(__builtin_ctzg((T)edges[i], -2)), mix(__builtin_popcountg((T)edges[i]))
#define TURNS(bits) \
    mix(__builtin_rotateleft##bits(edges[i], i * 5)), mix(__builtin_rotateright##bits(edges[i], i * 5)), \
    mix(__builtin_bitreverse##bits(edges[i]))

int main(void) {
    for (int i = 0; i < COUNT(edges); i++) {
        COUNTS(unsigned char), COUNTS(unsigned), COUNTS(unsigned long), COUNTS(unsigned __int128);
        COUNTS(unsigned _BitInt(37)), COUNTS(unsigned _BitInt(90));
        TURNS(8), TURNS(16), TURNS(32), TURNS(64);
    }
    show_digest("bits");
    static const int folded[] = {__builtin_rotateleft8(0x81, 1), __builtin_bitreverse16(1), __builtin_clzg(0u, 9)};
    for (int i = 0; i < COUNT(folded); i++) SHOW(folded[i]);
}
