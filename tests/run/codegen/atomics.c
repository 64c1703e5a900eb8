/* Atomic operations of every width, as loops and as single instructions, among live values. */
// flags:
// flags: -march=armv8-a+lse
#include "check.h"

#define WIDTH(name, type)                                                                        \
    static void name(type a, type b, long c, long d, long e, long f, long g, long h) {           \
        struct { type before, cell, after; } memory = {1, a, 2};                                 \
        type expected = b;                                                                       \
        mix(__atomic_fetch_add(&memory.cell, b, __ATOMIC_RELAXED));                              \
        mix(__atomic_fetch_sub(&memory.cell, 7, __ATOMIC_ACQUIRE));                              \
        mix(__atomic_fetch_or(&memory.cell, b, __ATOMIC_RELEASE));                               \
        mix(__atomic_xor_fetch(&memory.cell, a, __ATOMIC_SEQ_CST));                              \
        mix(__atomic_fetch_nand(&memory.cell, b, __ATOMIC_SEQ_CST));                             \
        mix(__atomic_fetch_and(&memory.cell, a, __ATOMIC_ACQ_REL));                              \
        mix(__atomic_exchange_n(&memory.cell, a, __ATOMIC_SEQ_CST));                             \
        mix(__atomic_compare_exchange_n(&memory.cell, &expected, 5, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)); \
        mix(__atomic_compare_exchange_n(&memory.cell, &expected, b, 0, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)); \
        mix(__atomic_load_n(&memory.cell, __ATOMIC_ACQUIRE));                                    \
        __atomic_store_n(&memory.cell, expected, __ATOMIC_RELEASE);                              \
        __atomic_thread_fence(__ATOMIC_SEQ_CST);                                                 \
        mix(memory.cell);                                                                        \
        CHECK(memory.before == 1 && memory.after == 2);                                          \
        CHECK(c == 3 && d == 4 && e == 5 && f == 6 && g == 7 && h == 8);                         \
    }
WIDTH(bytes, int8_t)
WIDTH(halves, uint16_t)
WIDTH(words, int32_t)
WIDTH(longs, uint64_t)

static void pair(uint64_t x, uint64_t y) {
    unsigned __int128 start = (unsigned __int128)x << 64 | y, cell = start;
    CHECK(__sync_val_compare_and_swap(&cell, start ^ 1, 0) == start && cell == start);
    CHECK(__sync_val_compare_and_swap(&cell, start ^ (unsigned __int128)1 << 64, 0) == start && cell == start);
    CHECK(__sync_val_compare_and_swap(&cell, start, ~start) == start && cell == ~start);
}

int main(void) {
    for (size_t i = 0; i < COUNT(edges); i++)
        for (size_t j = 0; j < COUNT(edges); j++) {
            uint64_t x = edges[i], y = edges[j];
            bytes(x, y, 3, 4, 5, 6, 7, 8), halves(x, y, 3, 4, 5, 6, 7, 8);
            words(x, y, 3, 4, 5, 6, 7, 8), longs(x, y, 3, 4, 5, 6, 7, 8);
            pair(x, y);
        }
    report("atomics");
}
