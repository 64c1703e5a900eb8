/* The auxiliary vector that the kernel gives a new process. */
#ifndef _SYS_AUXV_H
#define _SYS_AUXV_H 1

#define AT_NULL 0
#define AT_PHDR 3
#define AT_PHENT 4
#define AT_PHNUM 5
#define AT_PAGESZ 6
#define AT_ENTRY 9
#define AT_UID 11
#define AT_EUID 12
#define AT_GID 13
#define AT_EGID 14
#define AT_PLATFORM 15
#define AT_HWCAP 16
#define AT_CLKTCK 17
#define AT_SECURE 23
#define AT_RANDOM 25
#define AT_HWCAP2 26
#define AT_EXECFN 31

#define HWCAP_FP 0x1
#define HWCAP_ASIMD 0x2
#define HWCAP_AES 0x8
#define HWCAP_PMULL 0x10
#define HWCAP_SHA1 0x20
#define HWCAP_SHA2 0x40
#define HWCAP_CRC32 0x80
#define HWCAP_ATOMICS 0x100

unsigned long getauxval(unsigned long);

#endif
