/* size_t and NULL, which many headers define. */
#ifndef _BITS_SIZE_H
#define _BITS_SIZE_H 1

#include <features.h>

typedef unsigned long size_t;
#ifndef NULL
#define NULL ((void *)0)
#endif

#endif
