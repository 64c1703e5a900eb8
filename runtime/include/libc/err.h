/* Error messages that start with the name of the program. */
#ifndef _ERR_H
#define _ERR_H 1

#include <features.h>

void warn(const char *, ...) __MCC_PRINTF(1, 2);
void warnx(const char *, ...) __MCC_PRINTF(1, 2);
void vwarn(const char *, __builtin_va_list);
void vwarnx(const char *, __builtin_va_list);
void err(int, const char *, ...) __MCC_PRINTF(2, 3) __MCC_NORETURN;
void errx(int, const char *, ...) __MCC_PRINTF(2, 3) __MCC_NORETURN;
void verr(int, const char *, __builtin_va_list) __MCC_NORETURN;
void verrx(int, const char *, __builtin_va_list) __MCC_NORETURN;

#endif
