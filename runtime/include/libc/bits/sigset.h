/* The signal set, as large as glibc makes it; Linux reads the first word. */
#ifndef _BITS_SIGSET_H
#define _BITS_SIGSET_H 1

typedef struct {
    unsigned long __val[16];
} __sigset_t;

#endif
