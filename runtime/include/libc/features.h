/* Turns the feature-test macros into the __MCC_* switches that the other headers read. */
#ifndef _FEATURES_H
#define _FEATURES_H 1

#ifdef _GNU_SOURCE
#define __MCC_GNU 1
#endif

#if defined _GNU_SOURCE || defined _DEFAULT_SOURCE || defined _BSD_SOURCE || defined _SVID_SOURCE || \
    !(defined __STRICT_ANSI__ || defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE)
#define __MCC_MISC 1
#undef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#if _POSIX_C_SOURCE - 0 < 200809L
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#endif

#if defined _XOPEN_SOURCE || defined _GNU_SOURCE
#define __MCC_XOPEN 1
#endif

#if defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE || defined _REENTRANT
#define __MCC_POSIX 1
#endif

#if _POSIX_C_SOURCE - 0 >= 200809L || _XOPEN_SOURCE - 0 >= 700
#define __MCC_POSIX_2008 1
#endif

#if __STDC_VERSION__ > 201710L || defined _GNU_SOURCE || defined _ISOC2X_SOURCE || defined _ISOC23_SOURCE
#define __MCC_C23 1
#endif

#if __STDC_VERSION__ >= 199901L || defined __MCC_POSIX || defined _ISOC99_SOURCE
#define __MCC_C99 1
#endif

#define __MCC_NORETURN __attribute__((__noreturn__))
#define __MCC_PRINTF(format, first) __attribute__((__format__(__printf__, format, first)))
#define __MCC_SCANF(format, first) __attribute__((__format__(__scanf__, format, first)))

#endif
