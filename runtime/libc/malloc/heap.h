/* The layout of the heap.
 *
 * Arenas from mmap are cut into blocks, each with an eight-byte header before a payload aligned to
 * 16. A free block repeats its size in its last bytes, so that both neighbours can merge with it;
 * two free blocks never touch. A huge allocation is a mapping of its own. */
#pragma once

#include "../internal.h"

enum block_state {
    /* Unlikely values, so that a stray pointer is seldom mistaken for a block. */
    BLOCK_USED = 0xa5,
    BLOCK_CACHED, /* freed and waiting for a request of its size; used, to its neighbours */
    BLOCK_FREE,
    BLOCK_MAPPED,
};

struct block {
    uint32_t size; /* with the header; in a mapped block, the payload's offset in the mapping */
    uint16_t state;
    bool follows_free;
    struct block *next, *previous; /* these overlay the payload */
};

enum {
    HEADER_SIZE = offsetof(struct block, next),
    ALIGNMENT = 16,
    SMALLEST_BLOCK = 32,
    ARENA_SIZE = 32 << 20,
    LARGEST_HEAP_REQUEST = 4 << 20,
};

#define PAYLOAD(block) ((void *)((char *)(block) + HEADER_SIZE))
#define BLOCK_OF(payload) ((struct block *)((char *)(payload) - HEADER_SIZE))
#define BLOCK_AT(start, offset) ((struct block *)((char *)(start) + (offset)))

/* arena.c. Sizes are multiples of ALIGNMENT, and at least SMALLEST_BLOCK. */
extern size_t __heap_bytes_taken;
struct block *__heap_take(size_t least, size_t most);
void __heap_give(struct block *block);
struct block *__heap_split(struct block *block, size_t size);
bool __heap_resize(struct block *block, size_t size);
void __heap_release(void);

/* mapping.c */
void *__map_pages(size_t size);
size_t __page_size(void);
void *__mapping_create(size_t size, size_t alignment);
void *__mapping_resize(void *payload, size_t size);
void __mapping_destroy(void *payload);
size_t __mapping_capacity(void *payload);
void *__no_memory(void); /* sets errno and returns null */
