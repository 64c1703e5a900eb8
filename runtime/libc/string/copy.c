/* Copying strings, and the variants of memcpy and memset. */
#include "block.h"

char *strcpy(char *to, const char *from) {
    size_t size = length_of(from) + 1;
    return memcpy(to, from, size);
}

char *stpcpy(char *to, const char *from) {
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

static char *copy_and_pad(char *to, const char *from, size_t size) {
    size_t length = __strnlen(from, size);
    memcpy(to, from, length);
    return memset(to + length, 0, size - length);
}
ALIAS(stpncpy, copy_and_pad);

char *strncpy(char *to, const char *from, size_t size) {
    copy_and_pad(to, from, size);
    return to;
}

char *strcat(char *to, const char *from) {
    memcpy(to + strlen(to), from, strlen(from) + 1);
    return to;
}

static char *copy_and_terminate(char *to, const char *from, size_t length) {
    to[length] = 0;
    return memcpy(to, from, length);
}

char *strncat(char *to, const char *from, size_t limit) {
    copy_and_terminate(to + strlen(to), from, __strnlen(from, limit));
    return to;
}

size_t strxfrm(char *to, const char *from, size_t size) {
    size_t length = strlen(from);
    memcpy(to, from, LESSER(length + 1, size));
    return length;
}

char *__strdup(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}
ALIAS(strdup, __strdup);

char *strndup(const char *text, size_t limit) {
    size_t length = __strnlen(text, limit);
    char *copy = malloc(length + 1);
    return copy ? copy_and_terminate(copy, text, length) : NULL;
}

void *mempcpy(void *to, const void *from, size_t size) {
    return (char *)memcpy(to, from, size) + size;
}

void *memccpy(void *to, const void *from, int byte, size_t size) {
    const char *found = memchr(from, byte, size);
    if (found)
        size = found + 1 - (const char *)from;
    memcpy(to, from, size);
    return found ? (char *)to + size : NULL;
}

void bcopy(const void *from, void *to, size_t size) {
    memmove(to, from, size);
}

/* No caller sees into this library, so none can drop the stores. */
void *memset_explicit(void *to, int byte, size_t size) {
    return memset(to, byte, size);
}

void bzero(void *to, size_t size) {
    memset(to, 0, size);
}
ALIAS(explicit_bzero, bzero);
