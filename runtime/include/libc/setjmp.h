/* Nonlocal jumps (C17 7.13). */
#ifndef _SETJMP_H
#define _SETJMP_H 1

#include <bits/sigset.h>
#include <features.h>

typedef struct __jmp_buf_tag {
    unsigned long long __jmpbuf[22];
    int __mask_was_saved;
    __sigset_t __saved_mask;
} jmp_buf[1];

int setjmp(jmp_buf) __attribute__((__returns_twice__));
int _setjmp(jmp_buf) __attribute__((__returns_twice__));
void longjmp(jmp_buf, int) __MCC_NORETURN;
#define setjmp(buffer) _setjmp(buffer)

#ifdef __MCC_POSIX
typedef struct __jmp_buf_tag sigjmp_buf[1];
int __sigsetjmp(sigjmp_buf, int) __attribute__((__returns_twice__));
void siglongjmp(sigjmp_buf, int) __MCC_NORETURN;
void _longjmp(jmp_buf, int) __MCC_NORETURN;
#define sigsetjmp(buffer, save_mask) __sigsetjmp(buffer, save_mask)
#endif

#endif
