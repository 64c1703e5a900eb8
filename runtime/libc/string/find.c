/* Finding a byte, or the end of a string. */
#include "block.h"

size_t strlen(const char *text) {
    return length_of(text);
}

void *memchr(const void *memory, int byte, size_t size) {
    const char *start = memory;
    if (!size)
        return NULL;
    const char *block = BLOCK_OF(start);
    uint64_t mask = FROM(start, equal_bytes(block, byte));
    size_t offset = 0;
    if (!mask) {
        offset = block - start;
        do {
            offset += BLOCK;
            if (offset >= size)
                return NULL;
            mask = equal_bytes(start + offset, byte);
        } while (!mask);
    }
    offset += FIRST_IN(mask);
    return offset < size ? (char *)start + offset : NULL;
}

void *rawmemchr(const void *memory, int byte) {
    return memchr(memory, byte, PTRDIFF_MAX);
}

static char *find_last(const char *start, int byte, size_t size) {
    for (; size >= BLOCK; size -= BLOCK) {
        uint64_t mask = equal_bytes(start + size - BLOCK, byte);
        if (mask)
            return (char *)start + size - BLOCK + LAST_IN(mask);
    }
    while (size--)
        if (start[size] == (char)byte)
            return (char *)start + size;
    return NULL;
}
ALIAS(memrchr, find_last);

char *strrchr(const char *text, int byte) {
    return find_last(text, byte, strlen(text) + 1);
}

size_t __strnlen(const char *text, size_t limit) {
    const char *end = memchr(text, 0, limit);
    return end ? (size_t)(end - text) : limit;
}
ALIAS(strnlen, __strnlen);

INLINE char *find_byte_or_end(const char *text, int byte) {
    uint64_t mask = FROM(text, equal_or_zero_bytes(BLOCK_OF(text), byte));
    if (!mask) {
        text = BLOCK_OF(text) + BLOCK;
        mask = equal_or_zero_bytes(text, byte);
    }
    if (!mask) {
        text = PAIR_OF(text - BLOCK);
        do
            text += 2 * BLOCK;
        while (!pair_has_byte_or_zero(text, byte));
        while (!(mask = equal_or_zero_bytes(text, byte)))
            text += BLOCK;
    }
    return (char *)text + FIRST_IN(mask);
}

char *__strchrnul(const char *text, int byte) {
    return find_byte_or_end(text, byte);
}
ALIAS(strchrnul, __strchrnul);

char *strchr(const char *text, int byte) {
    char *found = find_byte_or_end(text, byte);
    return *found == (char)byte ? found : NULL;
}
ALIAS(index, strchr);
ALIAS(rindex, strrchr);
