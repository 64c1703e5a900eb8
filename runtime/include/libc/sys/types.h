/* The data types of POSIX. */
#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H 1

#include <bits/size.h>

typedef long ssize_t, off_t, off64_t, loff_t, time_t, clock_t, suseconds_t, blkcnt_t;
typedef unsigned long dev_t, ino_t, ino64_t, fsblkcnt_t, fsfilcnt_t;
typedef int pid_t, clockid_t, key_t, blksize_t;
typedef unsigned mode_t, nlink_t, uid_t, gid_t, id_t, useconds_t;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char u_int8_t;
typedef unsigned short u_int16_t;
typedef unsigned u_int32_t;
typedef unsigned long u_int64_t;

#ifdef __MCC_MISC
#include <endian.h>
#include <sys/select.h>
typedef unsigned char u_char;
typedef unsigned short u_short, ushort;
typedef unsigned u_int, uint;
typedef unsigned long u_long, ulong;
typedef char *caddr_t;
#endif

#endif
