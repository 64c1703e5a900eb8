/* The allocation functions (C17 7.22.3).
 *
 * Small blocks are cut from the heap in batches and, once freed, wait in a list for their size, so
 * most calls only push or pop. The lists go back to the heap when they hold too much of it. */
#include "heap.h"
#include <malloc.h>

enum {
    LARGEST_CACHED = 1024,
    BATCH_SIZE = 4096,
    SMALLEST_CACHE_LIMIT = 2 << 20,
    SMALLEST_MAPPED_CALLOC = 1 << 20, /* fresh pages need no clearing */
};

static struct {
    ptrdiff_t room; /* the limit, less the bytes cached */
    size_t limit;
    struct block *lists[LARGEST_CACHED / ALIGNMENT + 1];
} cache;

INLINE size_t block_size_for(size_t request) {
    size_t size = ROUND_UP(request + HEADER_SIZE, ALIGNMENT);
    return GREATER(size, SMALLEST_BLOCK);
}

static void empty_cache(void) {
    for (size_t index = 0; index < COUNT_OF(cache.lists); index++) {
        for (struct block *block = cache.lists[index], *next; block; block = next) {
            next = block->next;
            __heap_give(block);
        }
        cache.lists[index] = NULL;
    }
    cache.room = cache.limit;
}

/* The cache may hold half of what is taken from the heap. */
static void review_cache(void) {
    if (cache.limit - cache.room > GREATER(__heap_bytes_taken / 2, SMALLEST_CACHE_LIMIT))
        empty_cache();
    size_t cached = cache.limit - cache.room;
    cache.limit = __heap_bytes_taken / 2 + SMALLEST_CACHE_LIMIT;
    cache.room = cache.limit - cached;
}

/* Fills the empty list for `size`, in order of address, and returns one block more. */
static struct block *take_batch(size_t size) {
    struct block *block = __heap_take(size, BATCH_SIZE / size * size);
    if (!block)
        return NULL;
    size_t spare = block->size / size - 1;
    if (!spare)
        return block;
    struct block *last = __heap_split(block, spare * size);
    struct block **link = &cache.lists[size / ALIGNMENT];
    for (; block != last; block = BLOCK_AT(block, size)) {
        block->size = size;
        block->state = BLOCK_CACHED;
        block->follows_free = false;
        *link = block;
        link = &block->next;
    }
    *link = NULL;
    cache.room -= spare * size;
    return last;
}

static void *allocate_uncached(size_t request) {
    if (request > LARGEST_HEAP_REQUEST)
        return __mapping_create(request, ALIGNMENT);
    size_t size = block_size_for(request);
    struct block *block = size <= LARGEST_CACHED ? take_batch(size) : __heap_take(size, size);
    return block ? PAYLOAD(block) : NULL;
}

void *malloc(size_t request) {
    if (request <= LARGEST_CACHED - HEADER_SIZE) {
        size_t size = block_size_for(request);
        struct block **list = &cache.lists[size / ALIGNMENT];
        struct block *block = *list;
        if (block) {
            *list = block->next;
            block->state = BLOCK_USED;
            cache.room += size;
            return PAYLOAD(block);
        }
    }
    return allocate_uncached(request);
}

static void require_mapped(struct block *block) {
    if (block->state == BLOCK_CACHED || block->state == BLOCK_FREE)
        __fatal("free or realloc: this memory was already freed\n");
    if (block->state != BLOCK_MAPPED)
        __fatal("free or realloc: the pointer is not from malloc, or the heap was overwritten\n");
}

void free(void *payload) {
    if (!payload)
        return;
    struct block *block = BLOCK_OF(payload);
    size_t size = block->size;
    if (block->state != BLOCK_USED) {
        require_mapped(block);
        __mapping_destroy(payload);
    } else if (size > LARGEST_CACHED) {
        __heap_give(block);
    } else {
        struct block **list = &cache.lists[size / ALIGNMENT];
        block->next = *list;
        block->state = BLOCK_CACHED;
        *list = block;
        if ((cache.room -= size) < 0)
            review_cache();
    }
}

void *calloc(size_t count, size_t element_size) {
    size_t size;
    if (__builtin_mul_overflow(count, element_size, &size))
        return __no_memory();
    if (size >= SMALLEST_MAPPED_CALLOC)
        return __mapping_create(size, ALIGNMENT);
    void *payload = malloc(size);
    return payload ? memset(payload, 0, size) : NULL;
}

/* As in glibc, a size of zero frees. */
void *realloc(void *payload, size_t request) {
    if (!payload)
        return malloc(request);
    if (!request) {
        free(payload);
        return NULL;
    }
    struct block *block = BLOCK_OF(payload);
    if (block->state != BLOCK_USED) {
        require_mapped(block);
        return __mapping_resize(payload, request);
    }
    size_t capacity = block->size - HEADER_SIZE;
    if (request <= LARGEST_HEAP_REQUEST) {
        size_t size = block_size_for(request);
        /* A small block is quicker to replace than to resize. */
        if (size == block->size || (size > LARGEST_CACHED && __heap_resize(block, size)))
            return payload;
    }
    void *moved = malloc(request);
    if (moved) {
        memcpy(moved, payload, LESSER(capacity, request));
        free(payload);
    }
    return moved;
}

void *aligned_alloc(size_t alignment, size_t request) {
    if (alignment & (alignment - 1)) {
        errno = EINVAL;
        return NULL;
    }
    if (alignment <= ALIGNMENT)
        return malloc(request);
    if (request > LARGEST_HEAP_REQUEST || alignment > LARGEST_HEAP_REQUEST)
        return __mapping_create(request, alignment);
    size_t size = block_size_for(request), span = size + alignment + SMALLEST_BLOCK;
    struct block *lead = __heap_take(span, span);
    if (!lead)
        return NULL;
    uintptr_t start = (uintptr_t)PAYLOAD(lead);
    struct block *block = __heap_split(lead, ROUND_UP(start + SMALLEST_BLOCK, alignment) - start);
    __heap_give(lead);
    __heap_resize(block, size);
    return PAYLOAD(block);
}
ALIAS(memalign, aligned_alloc);

size_t malloc_usable_size(void *payload) {
    if (!payload)
        return 0;
    struct block *block = BLOCK_OF(payload);
    return block->state == BLOCK_MAPPED ? __mapping_capacity(payload) : block->size - HEADER_SIZE;
}

int malloc_trim(size_t padding) {
    (void)padding;
    empty_cache();
    __heap_release();
    return 1;
}
