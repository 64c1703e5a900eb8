/* Bit utilities (C23 7.18), all inline so that they work with any C library. */
#ifndef _STDBIT_H
#define _STDBIT_H

#include <stddef.h>
#include <stdint.h>

#define __STDC_VERSION_STDBIT_H__ 202311L
#define __STDC_ENDIAN_LITTLE__ 1234
#define __STDC_ENDIAN_BIG__ 4321
#define __STDC_ENDIAN_NATIVE__ __STDC_ENDIAN_LITTLE__

#define __STDBIT(result, name, suffix, type, value)                                           \
    static __inline__ __attribute__((__always_inline__)) result stdc_##name##suffix(type __x) \
    {                                                                                         \
        return (result)(value);                                                               \
    }

#define __STDBIT_FAMILY(s, T, width)                                                            \
    __STDBIT(unsigned, bit_width, s, T, __x ? 64 - __builtin_clzl(__x) : 0)                     \
    __STDBIT(unsigned, leading_zeros, s, T, width - stdc_bit_width##s(__x))                     \
    __STDBIT(unsigned, leading_ones, s, T, stdc_leading_zeros##s((T)~__x))                      \
    __STDBIT(unsigned, trailing_zeros, s, T, __x ? __builtin_ctzl(__x) : width)                 \
    __STDBIT(unsigned, trailing_ones, s, T, stdc_trailing_zeros##s((T)~__x))                    \
    __STDBIT(unsigned, first_leading_one, s, T, __x ? stdc_leading_zeros##s(__x) + 1 : 0)       \
    __STDBIT(unsigned, first_leading_zero, s, T, stdc_first_leading_one##s((T)~__x))            \
    __STDBIT(unsigned, first_trailing_one, s, T, __x ? __builtin_ctzl(__x) + 1 : 0)             \
    __STDBIT(unsigned, first_trailing_zero, s, T, stdc_first_trailing_one##s((T)~__x))          \
    __STDBIT(unsigned, count_ones, s, T, __builtin_popcountl(__x))                              \
    __STDBIT(unsigned, count_zeros, s, T, width - __builtin_popcountl(__x))                     \
    __STDBIT(_Bool, has_single_bit, s, T, __x && !(__x & (__x - 1)))                            \
    __STDBIT(T, bit_floor, s, T, __x ? 1UL << (stdc_bit_width##s(__x) - 1) : 0)                 \
    __STDBIT(T, bit_ceil, s, T, __x > 1 ? 2UL << (stdc_bit_width##s((T)(__x - 1)) - 1) : 1)

__STDBIT_FAMILY(_uc, unsigned char, 8)
__STDBIT_FAMILY(_us, unsigned short, 16)
__STDBIT_FAMILY(_ui, unsigned int, 32)
__STDBIT_FAMILY(_ul, unsigned long, 64)
__STDBIT_FAMILY(_ull, unsigned long long, 64)

#undef __STDBIT
#undef __STDBIT_FAMILY

/* Choosing by size also admits the _BitInt types as wide as a standard type. */
#define __STDBIT_GENERIC(name, x)       \
    _Generic((char (*)[sizeof(x)])0,    \
        char (*)[1]: stdc_##name##_uc,  \
        char (*)[2]: stdc_##name##_us,  \
        char (*)[4]: stdc_##name##_ui,  \
        char (*)[8]: stdc_##name##_ul)(x)

#define stdc_leading_zeros(x) __STDBIT_GENERIC(leading_zeros, x)
#define stdc_leading_ones(x) __STDBIT_GENERIC(leading_ones, x)
#define stdc_trailing_zeros(x) __STDBIT_GENERIC(trailing_zeros, x)
#define stdc_trailing_ones(x) __STDBIT_GENERIC(trailing_ones, x)
#define stdc_first_leading_zero(x) __STDBIT_GENERIC(first_leading_zero, x)
#define stdc_first_leading_one(x) __STDBIT_GENERIC(first_leading_one, x)
#define stdc_first_trailing_zero(x) __STDBIT_GENERIC(first_trailing_zero, x)
#define stdc_first_trailing_one(x) __STDBIT_GENERIC(first_trailing_one, x)
#define stdc_count_zeros(x) __STDBIT_GENERIC(count_zeros, x)
#define stdc_count_ones(x) __STDBIT_GENERIC(count_ones, x)
#define stdc_has_single_bit(x) __STDBIT_GENERIC(has_single_bit, x)
#define stdc_bit_width(x) __STDBIT_GENERIC(bit_width, x)
#define stdc_bit_floor(x) ((__typeof__(x))__STDBIT_GENERIC(bit_floor, x))
#define stdc_bit_ceil(x) ((__typeof__(x))__STDBIT_GENERIC(bit_ceil, x))

#endif
