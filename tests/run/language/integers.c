// Every operator and conversion on every integer type, in variables and in memory.
// flags: -fwrapv
#include "../show.h"

#define TYPES(X) \
    X(_Bool, bool) X(signed char, i8) X(unsigned char, u8) X(short, i16) X(unsigned short, u16) X(int, i32) \
    X(unsigned, u32) X(long, i64) X(unsigned long, u64) X(__int128, i128) X(unsigned __int128, u128)
#include "integers.h"

int main(void) {
    TYPES(RUN)
}
