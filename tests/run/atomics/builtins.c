// The __atomic and __sync functions at every size.
#include "../show.h"

#define STEP(call) object = edges[i], mix_wide(call), mix_wide(object);
#define OPERATION(op) \
    STEP(__atomic_fetch_##op(&object, operand, __ATOMIC_RELAXED)) STEP(__atomic_##op##_fetch(&object, operand, order)) \
    STEP(__sync_fetch_and_##op(&object, operand)) STEP(__sync_##op##_and_fetch(&object, operand))
#define TEST(T) \
    for (int i = 0; i < COUNT(edges); i++) { \
        T object, operand = edges[i * 7 % COUNT(edges)], expected = edges[i / 2 * 2], other; \
        OPERATION(add) OPERATION(sub) OPERATION(and) OPERATION(or) OPERATION(xor) OPERATION(nand) \
        STEP(__atomic_load_n(&object, __ATOMIC_RELAXED)) STEP(__atomic_load_n(&object, __ATOMIC_ACQUIRE)) \
        STEP((__atomic_store_n(&object, operand, __ATOMIC_RELAXED), 0)) STEP((__atomic_store(&object, &operand, order), 0)) \
        STEP(__atomic_exchange_n(&object, operand, __ATOMIC_ACQ_REL)) STEP((__atomic_exchange(&object, &operand, &other, order), other)) \
        STEP(__sync_bool_compare_and_swap(&object, expected, operand)) STEP(__sync_val_compare_and_swap(&object, expected, operand)) \
        STEP(__atomic_compare_exchange_n(&object, &expected, operand, 0, __ATOMIC_RELEASE, __ATOMIC_RELAXED)) \
        STEP(__atomic_compare_exchange(&object, &expected, &operand, 0, order, order)) \
        STEP(__sync_lock_test_and_set(&object, operand)) STEP((__sync_lock_release(&object), 0)) \
    } \
    show_digest(#T);

_Static_assert(__atomic_always_lock_free(8, 0) && !__atomic_always_lock_free(3, 0), "folded");

int main(void) {
    volatile int order = __ATOMIC_SEQ_CST;
    TEST(signed char) TEST(unsigned char) TEST(short) TEST(int) TEST(unsigned) TEST(long) TEST(__int128)

    char flag = 0;
    SHOW(__atomic_test_and_set(&flag, order));
    SHOW(__atomic_test_and_set(&flag, order));
    __atomic_clear(&flag, __ATOMIC_RELEASE);
    __atomic_thread_fence(__ATOMIC_ACQUIRE), __atomic_signal_fence(order), __sync_synchronize();
    SHOW(flag + __atomic_is_lock_free(4, 0));
    long array[4], *pointer = array;
    SHOW(__atomic_add_fetch(&pointer, 16, order) - array);
    double real = 2.5, loaded;
    __atomic_load(&real, &loaded, order);
    SHOW_REAL(loaded);
}
