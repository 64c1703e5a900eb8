/* Comparing memory and strings. The result is the difference of the first bytes that differ. */
#include "block.h"

typedef uint64_t __attribute__((may_alias, aligned(1))) unaligned64;
typedef uint32_t __attribute__((may_alias, aligned(1))) unaligned32;

#define DIFFERENCE_AT(offset) ((unsigned char)left[offset] - (unsigned char)right[offset])
#define DIFFERING_BITS(type) (*(const type *)left ^ *(const type *)right)
/* A block from here stays within the page. */
#define FAR_FROM_PAGE_END(address) (~(uintptr_t)(address) & (SMALLEST_PAGE - BLOCK))

int memcmp(const void *first, const void *second, size_t size) {
    const char *left = first, *right = second;
    uint64_t bits;
    if (size >= 8) {
        const char *last = left + size - 8;
        if (size > 4 * BLOCK) {
            const char *last_quad = left + size - 4 * BLOCK;
            while (left < last_quad && !quads_differ(left, right)) {
                left += 4 * BLOCK;
                right += 4 * BLOCK;
            }
        }
        for (; left < last; left += 8, right += 8)
            if ((bits = DIFFERING_BITS(unaligned64)))
                goto differ;
        right -= left - last;
        left = last;
        if (!(bits = DIFFERING_BITS(unaligned64)))
            return 0;
    } else if (size >= 4) {
        if ((bits = DIFFERING_BITS(unaligned32)))
            goto differ;
        left += size - 4;
        right += size - 4;
        if (!(bits = DIFFERING_BITS(unaligned32)))
            return 0;
    } else {
        for (; size; size--, left++, right++)
            if (*left != *right)
                return DIFFERENCE_AT(0);
        return 0;
    }
differ:
    size = (size_t)__builtin_ctzl(bits) / 8;
    return DIFFERENCE_AT(size);
}
ALIAS(bcmp, memcmp);

int strcmp(const char *left, const char *right) {
    for (;;) {
        while (FAR_FROM_PAGE_END(left) && FAR_FROM_PAGE_END(right)) {
            uint64_t mask = deciding_bytes(left, right);
            if (mask) {
                size_t offset = FIRST_IN(mask);
                return DIFFERENCE_AT(offset);
            }
            left += BLOCK;
            right += BLOCK;
        }
        if (*left != *right || !*left)
            return DIFFERENCE_AT(0);
        left++;
        right++;
    }
}
ALIAS(strcoll, strcmp);

int strncmp(const char *left, const char *right, size_t limit) {
    for (; limit; limit--, left++, right++) {
        while (FAR_FROM_PAGE_END(left) && FAR_FROM_PAGE_END(right)) {
            uint64_t mask = deciding_bytes(left, right);
            if (mask) {
                size_t offset = FIRST_IN(mask);
                return offset < limit ? DIFFERENCE_AT(offset) : 0;
            }
            if (limit <= BLOCK)
                return 0;
            limit -= BLOCK;
            left += BLOCK;
            right += BLOCK;
        }
        if (*left != *right || !*left)
            return DIFFERENCE_AT(0);
    }
    return 0;
}

int __strncasecmp(const char *left, const char *right, size_t limit) {
    for (size_t offset = 0; offset < limit; offset++) {
        int a = (unsigned char)left[offset], b = (unsigned char)right[offset];
        if (a != b) {
            int difference = TO_LOWER(a) - TO_LOWER(b);
            if (difference)
                return difference;
        } else if (!a) {
            break;
        }
    }
    return 0;
}
ALIAS(strncasecmp, __strncasecmp);

int strcasecmp(const char *left, const char *right) {
    return __strncasecmp(left, right, SIZE_MAX);
}
