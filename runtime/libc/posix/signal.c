/* Signals (C17 7.14, and POSIX). A handler returns through the kernel's own trampoline. */
#include "signals.h"

/* glibc keeps the two before this one for its threads. */
enum { FIRST_REAL_TIME = 34 };

int __libc_current_sigrtmin(void) {
    return FIRST_REAL_TIME;
}

int __libc_current_sigrtmax(void) {
    return _NSIG - 1;
}

/* The program sees the default action where the crash report stands in for it. */
#pragma weak __report_crash
static struct kernel_action visible(struct kernel_action action) {
    bool is_report = __report_crash && (uintptr_t)action.handler == (uintptr_t)__report_crash;
    return is_report ? (struct kernel_action){0} : action;
}

int sigaction(int signal, const struct sigaction *action, struct sigaction *previous) {
    struct kernel_action wanted, old;
    if (action)
        wanted = (struct kernel_action){action->sa_handler, (unsigned)action->sa_flags, action->sa_restorer,
                                        action->sa_mask.__val[0]};
    if (SYSCALL(rt_sigaction, signal, action ? &wanted : NULL, &old, KERNEL_SET_SIZE))
        return -1;
    old = visible(old);
    if (previous)
        *previous = (struct sigaction){{old.handler}, {{old.mask}}, (int)old.flags, old.restorer};
    return 0;
}

static __sighandler_t install(int signal, __sighandler_t handler, unsigned flags) {
    struct kernel_action wanted = {.handler = handler, .flags = flags}, old;
    return SYSCALL(rt_sigaction, signal, &wanted, &old, KERNEL_SET_SIZE) ? SIG_ERR : visible(old).handler;
}

/* The handler stays, and interrupted calls restart. */
__sighandler_t signal(int signal, __sighandler_t handler) {
    return install(signal, handler, SA_RESTART);
}

/* What glibc's headers make of `signal` in a strict dialect. */
__sighandler_t __sysv_signal(int signal, __sighandler_t handler) {
    return install(signal, handler, SA_RESETHAND | SA_NODEFER);
}

int raise(int signal) {
    long thread = RAW_SYSCALL(gettid);
    return SYSCALL(tkill, thread, signal);
}

int kill(pid_t process, int signal) {
    return SYSCALL(kill, process, signal);
}

int killpg(pid_t group, int signal) {
    return group < 0 ? __fail(EINVAL) : SYSCALL(kill, -group, signal);
}

int sigaltstack(const stack_t *stack, stack_t *previous) {
    return SYSCALL(sigaltstack, stack, previous);
}

int sigprocmask(int how, const sigset_t *set, sigset_t *previous) {
    return SYSCALL(rt_sigprocmask, how, set, previous, KERNEL_SET_SIZE);
}

int sigpending(sigset_t *set) {
    return SYSCALL(rt_sigpending, set, KERNEL_SET_SIZE);
}

int sigsuspend(const sigset_t *set) {
    return SYSCALL(rt_sigsuspend, set, KERNEL_SET_SIZE);
}

int sigwait(const sigset_t *set, int *signal) {
    long result;
    do
        result = RAW_SYSCALL(rt_sigtimedwait, set, NULL, NULL, KERNEL_SET_SIZE);
    while (result == -EINTR);
    if (result < 0)
        return -result;
    *signal = result;
    return 0;
}

int pause(void) {
    return SYSCALL(ppoll, NULL, 0, NULL, NULL, 0);
}

int sigemptyset(sigset_t *set) {
    *set = (sigset_t){{0}};
    return 0;
}

int sigfillset(sigset_t *set) {
    *set = (sigset_t){{ULONG_MAX}};
    return 0;
}

#define IS_SIGNAL(number) ((number) > 0 && (number) < _NSIG)

int sigaddset(sigset_t *set, int signal) {
    if (!IS_SIGNAL(signal))
        return __fail(EINVAL);
    set->__val[0] |= SIGNAL_BIT(signal);
    return 0;
}

int sigdelset(sigset_t *set, int signal) {
    if (!IS_SIGNAL(signal))
        return __fail(EINVAL);
    set->__val[0] &= ~SIGNAL_BIT(signal);
    return 0;
}

int sigismember(const sigset_t *set, int signal) {
    return IS_SIGNAL(signal) ? (set->__val[0] & SIGNAL_BIT(signal)) != 0 : __fail(EINVAL);
}
