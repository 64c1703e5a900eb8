/* The state of a multibyte conversion. */
#ifndef _BITS_MBSTATE_H
#define _BITS_MBSTATE_H 1

typedef struct {
    int __count;
    unsigned __value;
} mbstate_t;

#endif
