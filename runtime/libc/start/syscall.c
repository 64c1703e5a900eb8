/* System calls and errno. */
#include "../internal.h"

int __errno;

int *__errno_location(void) {
    return &__errno;
}

int __fail(int error) {
    errno = error;
    return -1;
}

#define ENTER_KERNEL \
    "mov x8, x0\n"   \
    "mov x0, x1\n"   \
    "mov x1, x2\n"   \
    "mov x2, x3\n"   \
    "mov x3, x4\n"   \
    "mov x4, x5\n"   \
    "mov x5, x6\n"   \
    "svc #0\n"

ASM_FUNCTION(__raw_syscall, ENTER_KERNEL "ret");

/* Results from -4095 to -1 are errors. */
ASM_FUNCTION(__syscall, ENTER_KERNEL "cmn x0, #4095\n"
                                     "b.hs 1f\n"
                                     "ret\n"
                                     "1: neg w0, w0\n"
                                     "stp x29, x30, [sp, #-16]!\n"
                                     "mov x29, sp\n"
                                     "bl __fail\n"
                                     "mov x0, #-1\n"
                                     "ldp x29, x30, [sp], #16\n"
                                     "ret");

ASM_FUNCTION(syscall, "b __syscall");
