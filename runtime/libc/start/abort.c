/* Abnormal termination. */
#include "../posix/signals.h"

/* Ends the process even if SIGABRT is blocked, ignored, or has a handler that returns. */
void abort(void) {
    static const struct kernel_action default_action;
    unsigned long signals = SIGNAL_BIT(SIGABRT);
    long thread = RAW_SYSCALL(gettid);
    RAW_SYSCALL(rt_sigprocmask, SIG_UNBLOCK, &signals, NULL, KERNEL_SET_SIZE);
    for (int attempt = 0; attempt < 2; attempt++) {
        RAW_SYSCALL(tkill, thread, SIGABRT);
        RAW_SYSCALL(rt_sigaction, SIGABRT, &default_action, NULL, KERNEL_SET_SIZE);
    }
    _Exit(127);
}

/* Avoids stdio, whose memory may be the thing that is damaged. */
void __fatal(const char *message) {
    RAW_SYSCALL(write, 2, message, strlen(message));
    abort();
}

_Noreturn void __stack_chk_fail(void) {
    __fatal("*** stack smashing detected ***: terminated\n");
}

/* Code built with -fexceptions names these two. Only an unwinder leads to them, and this library has none. */
_Noreturn void _Unwind_Resume(void) {
    __fatal("unwinding the stack needs a full C library\n");
}

_Noreturn void __gcc_personality_v0(void) {
    _Unwind_Resume();
}
