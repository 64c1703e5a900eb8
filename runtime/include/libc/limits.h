/* The limits of POSIX. The compiler's <limits.h> has those of ISO C and includes this file. */
#ifndef _LIBC_LIMITS_H
#define _LIBC_LIMITS_H 1

#include <features.h>

#ifdef __MCC_POSIX
#define _POSIX_PATH_MAX 256
#define HOST_NAME_MAX 64
#define IOV_MAX 1024
#define LINE_MAX 2048
#define LOGIN_NAME_MAX 256
#define NAME_MAX 255
#define PATH_MAX 4096
#define PIPE_BUF 4096
#define SSIZE_MAX __LONG_MAX__
#endif

#ifdef __MCC_XOPEN
#define LONG_BIT 64
#define NL_ARGMAX 4096
#define WORD_BIT 32
#endif

#endif
