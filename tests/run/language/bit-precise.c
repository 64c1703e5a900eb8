// _BitInt wraps at its own width, and is never promoted. Expected values are Clang's.
// flags: -std=c23 -fwrapv
#include "../show.h"

#define WIDTH(X, bits) X(_BitInt(bits), i##bits) X(unsigned _BitInt(bits), u##bits)
#define TYPES(X) WIDTH(X, 5) WIDTH(X, 8) WIDTH(X, 17) WIDTH(X, 33) WIDTH(X, 64) WIDTH(X, 65) WIDTH(X, 128)
#include "integers.h"

int main(void) {
    TYPES(RUN)
}
