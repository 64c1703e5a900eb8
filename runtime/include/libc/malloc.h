/* The allocator and its GNU additions. */
#ifndef _MALLOC_H
#define _MALLOC_H 1

#include <stdlib.h>

void *memalign(size_t, size_t);
size_t malloc_usable_size(void *);
int malloc_trim(size_t);

#endif
