/* Unicode utilities (C17 7.28). */
#ifndef _UCHAR_H
#define _UCHAR_H 1

#include <bits/mbstate.h>
#include <bits/size.h>

typedef unsigned short char16_t;
typedef unsigned char32_t;

size_t mbrtoc16(char16_t *, const char *, size_t, mbstate_t *);
size_t c16rtomb(char *, char16_t, mbstate_t *);
size_t mbrtoc32(char32_t *, const char *, size_t, mbstate_t *);
size_t c32rtomb(char *, char32_t, mbstate_t *);

#ifdef __MCC_C23
typedef unsigned char char8_t;
size_t mbrtoc8(char8_t *, const char *, size_t, mbstate_t *);
size_t c8rtomb(char *, char8_t, mbstate_t *);
#endif

#endif
