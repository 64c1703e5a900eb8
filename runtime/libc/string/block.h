/* Examines 16 bytes at a time.
 *
 * Each function answers with a mask of four bits per byte, lowest address first. A block that is
 * aligned lies within one page, so it may be read whole if any one of its bytes may. */
#pragma once

#include "../internal.h"

enum { BLOCK = 16, SMALLEST_PAGE = 4096 };

#define BLOCK_OF(address) ((const char *)((uintptr_t)(address) & -(uintptr_t)BLOCK))
#define PAIR_OF(address) ((const char *)((uintptr_t)(address) & -(uintptr_t)(2 * BLOCK)))
#define FIRST_IN(mask) ((size_t)__builtin_ctzl(mask) / 4)
#define LAST_IN(mask) ((size_t)(63 - __builtin_clzl(mask)) / 4)
/* Makes the mask of BLOCK_OF(address) start at `address`. */
#define FROM(address, mask) ((mask) >> ((uintptr_t)(address) * 4 & 63))
#define V0_TO_MASK "shrn v0.8b, v0.8h, #4\n fmov %0, d0"

INLINE uint64_t zero_bytes(const char *block) {
    uint64_t mask;
    __asm__("ldr q0, [%1]\n"
            "cmeq v0.16b, v0.16b, #0\n" V0_TO_MASK
            : "=r"(mask)
            : "r"(block)
            : "v0", "memory");
    return mask;
}

INLINE uint64_t equal_bytes(const char *block, int byte) {
    uint64_t mask;
    __asm__("ldr q0, [%1]\n"
            "dup v1.16b, %w2\n"
            "cmeq v0.16b, v0.16b, v1.16b\n" V0_TO_MASK
            : "=r"(mask)
            : "r"(block), "r"(byte)
            : "v0", "v1", "memory");
    return mask;
}

INLINE uint64_t equal_or_zero_bytes(const char *block, int byte) {
    uint64_t mask;
    __asm__("ldr q0, [%1]\n"
            "dup v1.16b, %w2\n"
            "eor v1.16b, v1.16b, v0.16b\n"
            "umin v0.16b, v0.16b, v1.16b\n"
            "cmeq v0.16b, v0.16b, #0\n" V0_TO_MASK
            : "=r"(mask)
            : "r"(block), "r"(byte)
            : "v0", "v1", "memory");
    return mask;
}

/* The bytes at which two strings differ or end. */
INLINE uint64_t deciding_bytes(const char *left, const char *right) {
    uint64_t mask;
    __asm__("ldr q0, [%1]\n"
            "ldr q1, [%2]\n"
            "cmeq v1.16b, v1.16b, v0.16b\n"
            "and v0.16b, v0.16b, v1.16b\n"
            "cmeq v0.16b, v0.16b, #0\n" V0_TO_MASK
            : "=r"(mask)
            : "r"(left), "r"(right)
            : "v0", "v1", "memory");
    return mask;
}

/* Whether two adjacent blocks hold a zero. */
INLINE uint64_t pair_has_zero(const char *pair) {
    uint64_t mask;
    __asm__("ldp q0, q1, [%1]\n"
            "umin v0.16b, v0.16b, v1.16b\n"
            "cmeq v0.16b, v0.16b, #0\n" V0_TO_MASK
            : "=r"(mask)
            : "r"(pair)
            : "v0", "v1", "memory");
    return mask;
}

/* Whether two adjacent blocks hold the byte or a zero. */
INLINE uint64_t pair_has_byte_or_zero(const char *pair, int byte) {
    uint64_t mask;
    __asm__("ldp q0, q1, [%1]\n"
            "dup v2.16b, %w2\n"
            "eor v3.16b, v0.16b, v2.16b\n"
            "eor v2.16b, v1.16b, v2.16b\n"
            "umin v0.16b, v0.16b, v1.16b\n"
            "umin v2.16b, v2.16b, v3.16b\n"
            "umin v0.16b, v0.16b, v2.16b\n"
            "cmeq v0.16b, v0.16b, #0\n" V0_TO_MASK
            : "=r"(mask)
            : "r"(pair), "r"(byte)
            : "v0", "v1", "v2", "v3", "memory");
    return mask;
}

/* Whether two runs of four blocks differ. */
INLINE uint64_t quads_differ(const char *left, const char *right) {
    uint64_t difference;
    __asm__("ldp q0, q1, [%1]\n"
            "ldp q2, q3, [%1, #32]\n"
            "ldp q4, q5, [%2]\n"
            "ldp q6, q7, [%2, #32]\n"
            "eor v0.16b, v0.16b, v4.16b\n"
            "eor v1.16b, v1.16b, v5.16b\n"
            "eor v2.16b, v2.16b, v6.16b\n"
            "eor v3.16b, v3.16b, v7.16b\n"
            "orr v0.16b, v0.16b, v1.16b\n"
            "orr v2.16b, v2.16b, v3.16b\n"
            "orr v0.16b, v0.16b, v2.16b\n"
            "umaxp v0.16b, v0.16b, v0.16b\n"
            "fmov %0, d0"
            : "=r"(difference)
            : "r"(left), "r"(right)
            : "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "memory");
    return difference;
}

INLINE size_t length_of(const char *text) {
    const char *block = BLOCK_OF(text);
    uint64_t mask = FROM(text, zero_bytes(block));
    if (mask)
        return FIRST_IN(mask);
    block += BLOCK;
    mask = zero_bytes(block);
    if (!mask) {
        /* Aligned pairs, of which the first may repeat the block just read. */
        block = PAIR_OF(block - BLOCK);
        do
            block += 2 * BLOCK;
        while (!pair_has_zero(block));
        mask = zero_bytes(block);
        if (!mask) {
            block += BLOCK;
            mask = zero_bytes(block);
        }
    }
    return block - text + FIRST_IN(mask);
}
