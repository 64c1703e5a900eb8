/* Nonlocal jumps. A jmp_buf holds x19 to x30, sp, and d8 to d15, in that order. */
#include "../posix/signals.h"
#include <setjmp.h>

/* clang-format off */
#define MOVE_SAVED_REGISTERS(pair) \
    pair " x19, x20, [x0]\n"       \
    pair " x21, x22, [x0, #16]\n"  \
    pair " x23, x24, [x0, #32]\n"  \
    pair " x25, x26, [x0, #48]\n"  \
    pair " x27, x28, [x0, #64]\n"  \
    pair " x29, x30, [x0, #80]\n"  \
    pair " d8, d9, [x0, #104]\n"   \
    pair " d10, d11, [x0, #120]\n" \
    pair " d12, d13, [x0, #136]\n" \
    pair " d14, d15, [x0, #152]\n"

/* clang-format on */

ASM_FUNCTION(setjmp, "b _setjmp");

ASM_FUNCTION(_setjmp, "mov w1, #0\n"
                      "b __sigsetjmp");

ASM_FUNCTION(__sigsetjmp, MOVE_SAVED_REGISTERS("stp") "mov x2, sp\n"
                                                      "str x2, [x0, #96]\n"
                                                      "b __finish_setjmp");

_Noreturn void __resume(jmp_buf buffer, int value);
ASM_FUNCTION(__resume, MOVE_SAVED_REGISTERS("ldp") "ldr x2, [x0, #96]\n"
                                                   "mov sp, x2\n"
                                                   "mov w0, w1\n"
                                                   "ret");

int __finish_setjmp(jmp_buf buffer, int save_mask) {
    buffer->__mask_was_saved = save_mask;
    if (save_mask)
        RAW_SYSCALL(rt_sigprocmask, SIG_BLOCK, NULL, &buffer->__saved_mask, KERNEL_SET_SIZE);
    return 0;
}

void longjmp(jmp_buf buffer, int value) {
    if (buffer->__mask_was_saved)
        RAW_SYSCALL(rt_sigprocmask, SIG_SETMASK, &buffer->__saved_mask, NULL, KERNEL_SET_SIZE);
    __resume(buffer, value ? value : 1);
}
ALIAS(_longjmp, longjmp);
ALIAS(siglongjmp, longjmp);
ALIAS(__longjmp_chk, longjmp);
