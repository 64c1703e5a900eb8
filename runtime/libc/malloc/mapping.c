/* Allocations that have a mapping to themselves. Its length stands before the block's header. */
#include "heap.h"
#include <sys/auxv.h>
#include <sys/mman.h>

#define LENGTH(payload) (((size_t *)BLOCK_OF(payload))[-1])
#define START(payload) ((char *)(payload) - BLOCK_OF(payload)->size)

size_t __page_size(void) {
    static size_t size;
    if (!size)
        size = __getauxval(AT_PAGESZ);
    return size;
}

void *__map_pages(size_t size) {
    long start = SYSCALL(mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == -1 ? __no_memory() : (void *)start;
}

/* The memory is zero. */
void *__mapping_create(size_t size, size_t alignment) {
    if (size > PTRDIFF_MAX || alignment > UINT32_MAX)
        return __no_memory();
    size_t length = ROUND_UP(size + alignment, __page_size());
    char *start = __map_pages(length);
    if (!start)
        return NULL;
    char *payload = (char *)ROUND_UP((uintptr_t)start + ALIGNMENT, alignment);
    BLOCK_OF(payload)->size = payload - start;
    BLOCK_OF(payload)->state = BLOCK_MAPPED;
    LENGTH(payload) = length;
    return payload;
}

void *__mapping_resize(void *payload, size_t size) {
    if (size > PTRDIFF_MAX)
        return __no_memory();
    size_t offset = BLOCK_OF(payload)->size, length = ROUND_UP(size + offset, __page_size());
    if (length == LENGTH(payload))
        return payload;
    long start = RAW_SYSCALL(mremap, START(payload), LENGTH(payload), length, MREMAP_MAYMOVE);
    if (start < 0)
        return __no_memory();
    payload = (char *)start + offset;
    LENGTH(payload) = length;
    return payload;
}

void __mapping_destroy(void *payload) {
    RAW_SYSCALL(munmap, START(payload), LENGTH(payload));
}

size_t __mapping_capacity(void *payload) {
    return LENGTH(payload) - BLOCK_OF(payload)->size;
}

void *__no_memory(void) {
    errno = ENOMEM;
    return NULL;
}
