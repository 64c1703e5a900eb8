// flags: -std=gnu23 -w
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : exit(__LINE__))

// Read through another member than the one that was initialized.
constexpr union { struct { unsigned low : 4, high : 4; }; unsigned whole; } fields = {.low = 1, 2};
constexpr union { struct { char first[2], second[2]; }; unsigned whole; } texts = {.first = "a", "b"};
constexpr union { unsigned char whole; struct { unsigned char low : 4, high : 4; }; } byte = {0x21};
constexpr struct { unsigned wide : 12, narrow : 4; } straddling = {0x123, 4};
static_assert(straddling.wide == 0x123 && straddling.narrow == 4);

// An enumerator without a value has the type of the one before.
enum { LONG = 2147483648, NEXT, NEGATED = -NEXT };
enum { UNSIGNED = 0x100000000UL, SUCCESSOR, IS_SIGNED = SUCCESSOR > -1 };

// C17 G.5.
static double _Complex difference = 1.0 - __builtin_complex(2.0, 0.0);
static double _Complex quotient = __builtin_complex(1.0, -2.0) / __builtin_complex(0.0, 0.0);

int main(void) {
    CHECK(fields.whole == 0x21 && texts.whole == 0x620061 && byte.high == 2);
    CHECK(NEGATED == -2147483649 && !IS_SIGNED);
    CHECK(__builtin_signbit(__imag__ difference));
    CHECK(__real__ quotient == __builtin_inf() && __imag__ quotient == -__builtin_inf());
}
