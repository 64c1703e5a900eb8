/* What GCC and Clang call under -moutline-atomics, their default. mcc expands these builtins inline. */
#include "soft_float.h"

/* The `sync` routines also keep later plain accesses from moving up. */
#define FINISH(is_sync) (is_sync ? __atomic_thread_fence(__ATOMIC_SEQ_CST) : (void)0)

#define UPDATE(name, Word, builtin, operand, order, is_sync) \
    Word name(Word value, Word *object) {                    \
        Word old = builtin(object, operand, order);          \
        FINISH(is_sync);                                     \
        return old;                                          \
    }

#define COMPARE_AND_SWAP(size, Word, suffix, order, load_order, is_sync)                   \
    Word __aarch64_cas##size##_##suffix(Word expected, Word desired, Word *object) {       \
        __atomic_compare_exchange_n(object, &expected, desired, false, order, load_order); \
        FINISH(is_sync);                                                                   \
        return expected;                                                                   \
    }

#define EVERY_OPERATION(size, Word, suffix, order, load_order, is_sync)                        \
    COMPARE_AND_SWAP(size, Word, suffix, order, load_order, is_sync)                           \
    UPDATE(__aarch64_swp##size##_##suffix, Word, __atomic_exchange_n, value, order, is_sync)   \
    UPDATE(__aarch64_ldadd##size##_##suffix, Word, __atomic_fetch_add, value, order, is_sync)  \
    UPDATE(__aarch64_ldclr##size##_##suffix, Word, __atomic_fetch_and, ~value, order, is_sync) \
    UPDATE(__aarch64_ldeor##size##_##suffix, Word, __atomic_fetch_xor, value, order, is_sync)  \
    UPDATE(__aarch64_ldset##size##_##suffix, Word, __atomic_fetch_or, value, order, is_sync)

#define IN_EVERY_ORDER(DEFINE, size, Word)                                 \
    DEFINE(size, Word, relax, __ATOMIC_RELAXED, __ATOMIC_RELAXED, false)   \
    DEFINE(size, Word, acq, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE, false)     \
    DEFINE(size, Word, rel, __ATOMIC_RELEASE, __ATOMIC_RELAXED, false)     \
    DEFINE(size, Word, acq_rel, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST, false) \
    DEFINE(size, Word, sync, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST, true)

IN_EVERY_ORDER(EVERY_OPERATION, 1, unsigned char)
IN_EVERY_ORDER(EVERY_OPERATION, 2, unsigned short)
IN_EVERY_ORDER(EVERY_OPERATION, 4, unsigned)
IN_EVERY_ORDER(EVERY_OPERATION, 8, unsigned long)
IN_EVERY_ORDER(COMPARE_AND_SWAP, 16, uint128)
