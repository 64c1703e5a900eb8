/* The BSD string functions of POSIX. */
#ifndef _STRINGS_H
#define _STRINGS_H 1

#include <bits/size.h>

int strcasecmp(const char *, const char *);
int strncasecmp(const char *, const char *, size_t);
int ffs(int);

#if defined __MCC_MISC || !defined __MCC_POSIX_2008
int bcmp(const void *, const void *, size_t);
void bcopy(const void *, void *, size_t);
void bzero(void *, size_t);
char *index(const char *, int);
char *rindex(const char *, int);
int ffsl(long);
int ffsll(long long);
#endif

#endif
