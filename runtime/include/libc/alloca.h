/* Memory that lasts until the calling function returns. */
#ifndef _ALLOCA_H
#define _ALLOCA_H 1

#include <bits/size.h>

void *alloca(size_t);
#undef alloca
#define alloca(size) __builtin_alloca(size)

#endif
