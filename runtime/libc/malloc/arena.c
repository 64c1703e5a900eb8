/* Free blocks: found by size in constant time, merged at once, and returned to the system.
 *
 * Bins are graded by size, eight to each doubling, and a bitmap tells which hold anything. */
#include "heap.h"
#include <sys/mman.h>

enum {
    BIN_COUNT = 192,
    /* An arena loses eight bytes to alignment at its start, and eight to a used header at its end. */
    WHOLE_ARENA = ARENA_SIZE - 2 * HEADER_SIZE,
    SMALLEST_RELEASE = 64 << 10,
    RELEASE_THRESHOLD = 8 << 20,
};

static struct block *bins[BIN_COUNT];
static uint64_t occupied[BIN_COUNT / 64];
size_t __heap_bytes_taken;
static size_t most_taken; /* since memory was last released */

#define SIZE_BEFORE(block) (((uint32_t *)(block))[-1])

INLINE size_t bin_of(size_t size) {
    size_t shift = 60 - __builtin_clzl(size);
    return shift * 8 + (size >> shift) - 24;
}

static void insert(struct block *block, size_t size) {
    struct block *following = BLOCK_AT(block, size);
    SIZE_BEFORE(following) = block->size = size;
    following->follows_free = true;
    block->state = BLOCK_FREE;

    size_t bin = bin_of(size);
    struct block *head = bins[bin];
    block->next = head;
    block->previous = NULL;
    bins[bin] = block;
    if (head)
        head->previous = block;
    else
        occupied[bin / 64] |= 1UL << bin % 64;
}

INLINE void detach(struct block *block) {
    struct block *next = block->next, *previous = block->previous;
    if (next)
        next->previous = previous;
    if (previous) {
        previous->next = next;
    } else {
        size_t bin = bin_of(block->size);
        bins[bin] = next;
        if (!next)
            occupied[bin / 64] ^= 1UL << bin % 64;
    }
}

/* The head of the size's own bin if that fits, else of the next bin that holds anything. */
INLINE struct block *find_fit(size_t size) {
    size_t bin = bin_of(size);
    struct block *head = bins[bin];
    if (head && head->size >= size)
        return head;
    size_t word = bin / 64;
    uint64_t larger = occupied[word] & -2UL << bin % 64;
    while (!larger) {
        if (++word == COUNT_OF(occupied))
            return NULL;
        larger = occupied[word];
    }
    return bins[word * 64 + __builtin_ctzl(larger)];
}

static struct block *add_arena(void) {
    char *arena = __map_pages(ARENA_SIZE);
    if (!arena)
        return NULL;
    struct block *block = BLOCK_AT(arena, HEADER_SIZE);
    BLOCK_AT(block, WHOLE_ARENA)->state = BLOCK_USED;
    insert(block, WHOLE_ARENA);
    return block;
}

/* Gives a used block `size` of the `span` bytes at its address, and frees the rest. */
INLINE void occupy(struct block *block, size_t span, size_t size) {
    if (span >= size + SMALLEST_BLOCK) {
        BLOCK_AT(block, size)->follows_free = false;
        insert(BLOCK_AT(block, size), span - size);
    } else {
        BLOCK_AT(block, span)->follows_free = false;
        size = span;
    }
    block->size = size;
    __heap_bytes_taken += size;
    if (__heap_bytes_taken > most_taken)
        most_taken = __heap_bytes_taken;
}

/* A used block of at least `least` bytes, and up to about `most` if the one found has them. */
struct block *__heap_take(size_t least, size_t most) {
    struct block *block = find_fit(least);
    if (!block && !(block = add_arena()))
        return NULL;
    detach(block);
    block->state = BLOCK_USED;
    occupy(block, block->size, most);
    return block;
}

void __heap_give(struct block *block) {
    size_t size = block->size;
    __heap_bytes_taken -= size;
    struct block *following = BLOCK_AT(block, size);
    if (following->state == BLOCK_FREE) {
        detach(following);
        size += following->size;
    }
    if (block->follows_free) {
        block->state = BLOCK_FREE; /* so that a second free is still noticed */
        size += SIZE_BEFORE(block);
        block = BLOCK_AT(block, -(ptrdiff_t)SIZE_BEFORE(block));
        detach(block);
    }
    insert(block, size);
    /* Waiting until use has halved keeps the system calls in proportion to the memory freed. */
    if (2 * __heap_bytes_taken + RELEASE_THRESHOLD < most_taken)
        __heap_release();
}

/* Cuts a used block in two used blocks, and returns the second. */
struct block *__heap_split(struct block *block, size_t size) {
    struct block *rest = BLOCK_AT(block, size);
    rest->size = block->size - size;
    rest->state = BLOCK_USED;
    rest->follows_free = false;
    block->size = size;
    return rest;
}

/* Resizes a used block where it is, if the space after it allows. */
bool __heap_resize(struct block *block, size_t size) {
    size_t span = block->size;
    if (size <= span) {
        if (span - size >= SMALLEST_BLOCK)
            __heap_give(__heap_split(block, size));
        return true;
    }
    struct block *following = BLOCK_AT(block, span);
    if (following->state != BLOCK_FREE || span + following->size < size)
        return false;
    detach(following);
    __heap_bytes_taken -= span;
    occupy(block, span + following->size, size);
    return true;
}

/* Unmaps empty arenas, and drops the pages inside other large free blocks. */
void __heap_release(void) {
    size_t page = __page_size();
    for (size_t bin = bin_of(SMALLEST_RELEASE); bin < BIN_COUNT; bin++) {
        for (struct block *block = bins[bin], *next; block; block = next) {
            next = block->next;
            uintptr_t start = ROUND_UP((uintptr_t)(block + 1), page);
            uintptr_t end = (uintptr_t)&SIZE_BEFORE(BLOCK_AT(block, block->size)) & -page;
            if (block->size == WHOLE_ARENA) {
                detach(block);
                RAW_SYSCALL(munmap, (char *)block - HEADER_SIZE, ARENA_SIZE);
            } else if (start < end) {
                RAW_SYSCALL(madvise, start, end - start, MADV_DONTNEED);
            }
        }
    }
    most_taken = __heap_bytes_taken;
}
