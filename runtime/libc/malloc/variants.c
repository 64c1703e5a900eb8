/* Allocation functions that build on the basic ones, so that they follow a program's own malloc. */
#include "heap.h"

void *reallocarray(void *payload, size_t count, size_t element_size) {
    size_t size;
    return __builtin_mul_overflow(count, element_size, &size) ? __no_memory() : realloc(payload, size);
}

int posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1))
        return EINVAL;
    void *payload = aligned_alloc(alignment, size);
    if (!payload)
        return ENOMEM;
    *result = payload;
    return 0;
}

void *valloc(size_t size) {
    return aligned_alloc(__page_size(), size);
}

void free_sized(void *payload, size_t size) {
    (void)size;
    free(payload);
}

void free_aligned_sized(void *payload, size_t alignment, size_t size) {
    (void)alignment, (void)size;
    free(payload);
}

size_t memalignment(const void *pointer) {
    return (uintptr_t)pointer & -(uintptr_t)pointer;
}
