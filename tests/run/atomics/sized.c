// A size in an atomic function's name decides how many bytes it touches, and makes its result unsigned.
#include <assert.h>

int main(void) {
    union { unsigned __int128 all; long word; signed char bytes[16]; } object = {.word = -1};
    void *untyped = &object;

    assert(__sync_fetch_and_add_1(untyped, 1) == 255 && object.word == -256);
    assert(__sync_or_and_fetch_2(&object.word, 5) == 0xff05);
    assert(__sync_val_compare_and_swap_4(object.bytes, 0xffffff05, 7) == 0xffffff05);
    assert(object.word == (long)0xffffffff00000007);
    assert(!__sync_bool_compare_and_swap_8(untyped, 7, 8));
    assert(__sync_lock_test_and_set_1(untyped, 9) == 7);
    __sync_lock_release_8(untyped);
    assert(object.all == 0);

    __atomic_store_2(untyped, 0x1234, __ATOMIC_RELEASE);
    assert(__atomic_load_1(untyped, __ATOMIC_ACQUIRE) == 0x34);
    assert(__atomic_exchange_4(untyped, 3, __ATOMIC_SEQ_CST) == 0x1234);
    assert(__atomic_sub_fetch_8(untyped, 4, __ATOMIC_RELAXED) == -1ul);
    unsigned short expected = 0;
    assert(!__atomic_compare_exchange_2(untyped, &expected, 1, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    assert(expected == 0xffff && sizeof __atomic_load_16(untyped, __ATOMIC_RELAXED) == 16);
}
