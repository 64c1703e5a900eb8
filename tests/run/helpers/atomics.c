// The atomic routines that GCC's objects call, atomics too large for an instruction, and __clear_cache.
#include <stdatomic.h>

#define CHECK(condition) if (!(condition)) return __LINE__

typedef unsigned __int128 uint128;
unsigned char __aarch64_cas1_relax(unsigned char, unsigned char, unsigned char *);
unsigned short __aarch64_swp2_acq(unsigned short, unsigned short *);
unsigned __aarch64_ldadd4_acq_rel(unsigned, unsigned *), __aarch64_ldset4_sync(unsigned, unsigned *);
unsigned long __aarch64_ldclr8_rel(unsigned long, unsigned long *);
unsigned long __aarch64_ldeor8_relax(unsigned long, unsigned long *);
uint128 __aarch64_cas16_acq_rel(uint128, uint128, uint128 *);
uint128 fetch_add_16(uint128 *, uint128, int) __asm__("__atomic_fetch_add_16");
void __clear_cache(void *, void *);

struct triple { long a, b, c; };

int main(void)
{
    unsigned char byte = 200;
    CHECK(__aarch64_cas1_relax(1, 2, &byte) == 200 && __aarch64_cas1_relax(200, 3, &byte) == 200 && byte == 3);
    unsigned short half = 5;
    CHECK(__aarch64_swp2_acq(60000, &half) == 5 && half == 60000);
    unsigned word = 7;
    CHECK(__aarch64_ldadd4_acq_rel(-2, &word) == 7 && __aarch64_ldset4_sync(9, &word) == 5 && word == 13);
    unsigned long wide = 15;
    CHECK(__aarch64_ldclr8_rel(6, &wide) == 15 && __aarch64_ldeor8_relax(3, &wide) == 9 && wide == 10);
    uint128 both = 1;
    CHECK(__aarch64_cas16_acq_rel(1, -1UL, &both) == 1 && fetch_add_16(&both, 1, 5) == -1UL && both >> 64 == 1);

    static _Atomic struct triple shared;
    struct triple first = {1, 2, 3}, second = {4, 5, 6}, expected = {1, 2, 0};
    atomic_store(&shared, first);
    CHECK(!atomic_compare_exchange_strong(&shared, &expected, second) && expected.c == 3);
    CHECK(atomic_compare_exchange_strong(&shared, &expected, second));
    CHECK(atomic_exchange(&shared, first).c == 6 && atomic_load(&shared).b == 2 && !atomic_is_lock_free(&shared));

    __clear_cache(&first, &first + 1);
    return 0;
}
