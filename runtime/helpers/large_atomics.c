/* libatomic's interface: objects of any size, and GCC's calls for 16 bytes. Every access is sequentially
   consistent, so the trailing memory-order arguments go unread. Labels give the names, which are builtins in C. */
#include <string.h>

#include "soft_float.h"

#define EXPORT(result, name, ...)                        \
    result name(__VA_ARGS__) __asm__("__atomic_" #name); \
    result name(__VA_ARGS__)

static bool locked;

static void lock(void) {
    while (__atomic_test_and_set(&locked, __ATOMIC_SEQ_CST))
        ;
}

static void unlock(void) {
    __atomic_clear(&locked, __ATOMIC_SEQ_CST);
}

EXPORT(bool, is_lock_free, size_t size, const void *object) {
    return size <= 16 && !((size | (size_t)object) & (size - 1));
}

EXPORT(void, load, size_t size, const void *object, void *result) {
    lock();
    memcpy(result, object, size);
    unlock();
}

EXPORT(void, store, size_t size, void *object, const void *value) {
    load(size, value, object);
}

EXPORT(void, exchange, size_t size, char *object, const char *value, char *result) {
    lock();
    /* By bytes, because value and result may be the same buffer. */
    for (size_t i = 0; i < size; i++) {
        char old = object[i];
        object[i] = value[i];
        result[i] = old;
    }
    unlock();
}

EXPORT(bool, compare_exchange, size_t size, void *object, void *expected, const void *desired) {
    lock();
    bool equal = !memcmp(object, expected, size);
    memmove(equal ? object : expected, equal ? desired : object, size);
    unlock();
    return equal;
}

EXPORT(bool, compare_exchange_16, uint128 *object, uint128 *expected, uint128 desired) {
    uint128 wanted = *expected, found = __sync_val_compare_and_swap(object, wanted, desired);
    if (found != wanted)
        *expected = found;
    return found == wanted;
}

EXPORT(uint128, load_16, uint128 *object) {
    return __sync_val_compare_and_swap(object, 0, 0);
}

#define UPDATE_16(name, replacement, result)                    \
    EXPORT(uint128, name, uint128 *object, uint128 value) {     \
        uint128 old = *object;                                  \
        while (!compare_exchange_16(object, &old, replacement)) \
            ;                                                   \
        return result;                                          \
    }

#define OPERATION_16(name, replacement)            \
    UPDATE_16(fetch_##name##_16, replacement, old) \
    UPDATE_16(name##_fetch_16, replacement, replacement)

UPDATE_16(exchange_16, value, old)
OPERATION_16(add, old + value)
OPERATION_16(sub, old - value)
OPERATION_16(and, value &old)
OPERATION_16(or, old | value)
OPERATION_16(xor, old ^ value)
OPERATION_16(nand, ~(value &old))

EXPORT(void, store_16, uint128 *object, uint128 value) {
    exchange_16(object, value);
}

/* Ends GCC's compound assignment to an atomic floating object. */
void __atomic_feraiseexcept(int exceptions) {
    raise_exceptions(exceptions & FE_ALL_EXCEPT);
}
