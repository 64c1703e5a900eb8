/* String handling (C17 7.24). */
#ifndef _STRING_H
#define _STRING_H 1

#include <bits/size.h>

void *memcpy(void *, const void *, size_t);
void *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
void *memchr(const void *, int, size_t);
char *strcpy(char *, const char *);
char *strncpy(char *, const char *, size_t);
char *strcat(char *, const char *);
char *strncat(char *, const char *, size_t);
int strcmp(const char *, const char *);
int strncmp(const char *, const char *, size_t);
int strcoll(const char *, const char *);
size_t strxfrm(char *, const char *, size_t);
char *strchr(const char *, int);
char *strrchr(const char *, int);
size_t strspn(const char *, const char *);
size_t strcspn(const char *, const char *);
char *strpbrk(const char *, const char *);
char *strstr(const char *, const char *);
char *strtok(char *, const char *);
char *strerror(int);
size_t strlen(const char *);

#if defined __MCC_C23 || defined __MCC_POSIX_2008 || defined __MCC_XOPEN
void *memccpy(void *, const void *, int, size_t);
char *strdup(const char *);
char *strndup(const char *, size_t);
#endif

#ifdef __MCC_C23
void *memset_explicit(void *, int, size_t);
#endif

#ifdef __MCC_POSIX
char *strtok_r(char *, const char *, char **);
#ifdef __MCC_GNU
char *strerror_r(int, char *, size_t);
#else
int strerror_r(int, char *, size_t) __asm__("__xpg_strerror_r");
#endif
#endif

#ifdef __MCC_POSIX_2008
char *stpcpy(char *, const char *);
char *stpncpy(char *, const char *, size_t);
size_t strnlen(const char *, size_t);
char *strsignal(int);
#endif

#ifdef __MCC_MISC
#include <strings.h>
char *strsep(char **, const char *);
void explicit_bzero(void *, size_t);
#endif

#ifdef __MCC_GNU
void *memmem(const void *, size_t, const void *, size_t);
void *mempcpy(void *, const void *, size_t);
void *memrchr(const void *, int, size_t);
void *rawmemchr(const void *, int);
char *strchrnul(const char *, int);
char *strcasestr(const char *, const char *);
#define strdupa(text) \
    (__extension__({ const char *__text = (text); strcpy(__builtin_alloca(strlen(__text) + 1), __text); }))
#endif

#endif
