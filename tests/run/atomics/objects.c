// Operators and <stdatomic.h> on _Atomic objects of any type and size.
#include <stdatomic.h>
#include "../show.h"

#define ARITHMETIC(T) { \
        _Atomic T object = 100; \
        mix((long)(object += 27)), mix((long)object++), mix((long)--object), mix((long)(object *= 0.5)); \
        mix((long)(object /= 2)), mix((long)(object -= 3)), mix((long)(object = 9)), mix((long)object); \
        show_digest(#T); \
    }

#define RECORD(size) { \
        typedef struct { char bytes[size]; } Record; \
        Record first = {{1}}, second = {{[size - 1] = 2}}, expected = second; \
        _Atomic Record object = first; \
        mix(atomic_compare_exchange_strong(&object, &expected, second)), MIX_OBJECT(expected); \
        mix(atomic_compare_exchange_strong(&object, &expected, second)); \
        expected = atomic_exchange(&object, first), MIX_OBJECT(expected); \
        expected = object, MIX_OBJECT(expected); \
        object = second, expected = atomic_load(&object), MIX_OBJECT(expected); \
        show_digest("record of " #size); \
    }

int main(void) {
    ARITHMETIC(_Bool) ARITHMETIC(unsigned char) ARITHMETIC(short) ARITHMETIC(int) ARITHMETIC(long) ARITHMETIC(__int128)
    ARITHMETIC(float) ARITHMETIC(double) ARITHMETIC(long double)
    RECORD(2) RECORD(3) RECORD(8) RECORD(12) RECORD(16) RECORD(40)

    static _Atomic unsigned bits = 0xf0;
    bits |= 1, bits &= ~0x10, bits ^= 6, bits <<= 4, bits %= 1000;
    SHOW(bits);
    int array[9];
    int *_Atomic pointer = array;
    pointer += 5, pointer--;
    SHOW(pointer - array);
    _Atomic _Complex float small = 1 + 2i;
    _Atomic _Complex long double large = 1 + 2i;
    small *= 2, large += small;
    _Complex long double sum = large;
    SHOW(__imag__ sum);
    atomic_flag flag = ATOMIC_FLAG_INIT;
    SHOW(atomic_flag_test_and_set(&flag));
    SHOW(atomic_flag_test_and_set(&flag));
}
