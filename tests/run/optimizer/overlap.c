// flags: -O2
// Loops that go on vectors, at every short length and every close overlap, against the same loops on volatile data.
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))
#define OPAQUE __attribute__((noinline))

#define COMPARE(name, type, loop)                                                                                      \
    OPAQUE static long name##_fast(type *to, type *from, int n) { long i = 0; loop; return i; }                        \
    OPAQUE static long name##_slow(volatile type *to, volatile type *from, int n) { long i = 0; loop; return i; }      \
    static void name(void) {                                                                                           \
        type fast[160], slow[160];                                                                                     \
        for (int n = 0; n < 52; n++)                                                                                   \
            for (int lead = -18; lead <= 18; lead++) {                                                                 \
                for (int at = 0; at < 160; at++) fast[at] = slow[at] = at * 7 % 23 + 1;                                \
                CHECK(name##_fast(fast + 60 + lead, fast + 60, n) == name##_slow(slow + 60 + lead, slow + 60, n));     \
                CHECK(!memcmp(fast, slow, sizeof fast));                                                               \
            }                                                                                                          \
    }

COMPARE(fill, char, while (n--) *to++ = 5)
COMPARE(copy, unsigned char, for (; i < n; i++) to[i] = from[i])
COMPARE(backwards, short, for (i = n; i > 0; i--) to[i] = from[i] ^ 0x155)
COMPARE(inclusive, unsigned, for (int k = 1; k <= n; k++) to[k] += from[k - 1] >> 1)
COMPARE(narrow, signed char, for (unsigned k = 0; k < (unsigned)n; k++) to[k] = ~from[k] * 3 - to[k])
COMPARE(halved, signed char, for (; i < n; i++) to[i] = from[i] >> 1)
COMPARE(averaged, unsigned char, for (; i < n; i++) to[i] = (from[i] * 9 + to[i] * 7) >> 1 ^ from[i] >> 2)
COMPARE(negative, short, for (; i < n; i++) to[i] = (short)-from[i] >> 2)
COMPARE(at_least_once, long, do to[i] = from[i] + n; while (++i < n))
COMPARE(exchange, int, for (; i != n; i++) { int kept = to[i]; to[i] = from[i]; from[i] = kept; })
COMPARE(reals, double, for (__typeof__(to) end = to + n; to < end; to++, from++) *to = *to / 2 - *from)
COMPARE(neighbours, float, for (; i < n; i++) to[i] = from[i - 1] + from[i + 1])
COMPARE(strided, int, for (int k = 0; k < n / 8; k++) to[k * (n % 5)] = from[n - k])
COMPARE(gathered, long, for (int k = 0; k < n; k++) *to += from[k] & 3)

int main(void) {
    fill(), copy(), backwards(), inclusive(), narrow(), halved(), averaged(), negative();
    at_least_once(), exchange(), reals(), neighbours(), strided(), gathered();
}
