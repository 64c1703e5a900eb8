// The headers that the compiler supplies, each used once.
#include <float.h>
#include <iso646.h>
#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbit.h>
#include <stdbool.h>
#include <stdckdint.h>
#include <stddef.h>
#include <stdint.h>
#include <stdnoreturn.h>

#define CHECK(condition) if (not(condition)) return __LINE__

_Static_assert(sizeof(max_align_t) == 32 and alignof(max_align_t) == 16, "max_align_t");
_Static_assert(CHAR_MIN == 0 and UINT_MAX == -1U and LLONG_MIN == INT64_MIN, "limits");
_Static_assert(sizeof(int_fast16_t) == 8 and SIZE_MAX == (size_t)-1 and MB_LEN_MAX == 16, "stdint");
_Static_assert(LDBL_MANT_DIG == 113 and DBL_DIG == 15 and FLT_MAX_EXP == 128, "float");

static int second(int count, ...)
{
    va_list list, copy;
    va_start(list, count);
    va_arg(list, int);
    va_copy(copy, list);
    int value = va_arg(copy, int);
    va_end(copy);
    va_end(list);
    return value;
}

int main(void)
{
    CHECK(second(2, 5, 6) == 6);

    atomic_int counter = 1;
    int expected = 3;
    CHECK(atomic_fetch_add(&counter, 2) == 1 and atomic_exchange(&counter, 7) == 3);
    CHECK(not atomic_compare_exchange_strong(&counter, &expected, 9) and expected == 7);
    _Atomic double real;
    atomic_init(&real, 1.5);
    atomic_store(&real, atomic_load(&real) * 2);
    CHECK(real == 3);
    long array[4];
    long *_Atomic cursor = array;
    atomic_fetch_add(&cursor, 3);
    CHECK(cursor == array + 3);
    atomic_flag flag = ATOMIC_FLAG_INIT;
    CHECK(not atomic_flag_test_and_set(&flag) and atomic_flag_test_and_set(&flag));

    uint8_t byte;
    CHECK(ckd_add(&byte, 200, 100) == true and byte == 44 and not ckd_mul(&byte, -4, -5));
    CHECK(stdc_leading_zeros(byte) == 3 and stdc_trailing_zeros(byte) == 2);
    CHECK(stdc_bit_ceil(byte) == 32 and stdc_bit_floor(byte) == 16 and stdc_count_zeros(byte) == 6);
    CHECK(stdc_first_leading_zero(~0UL) == 0 and stdc_first_trailing_zero(7U) == 4);
    return 0;
}
