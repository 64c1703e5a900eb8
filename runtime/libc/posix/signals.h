/* Signals as the kernel describes them. */
#pragma once

#include "../internal.h"
#include <signal.h>

#define KERNEL_SET_SIZE sizeof(unsigned long)
#define SIGNAL_BIT(signal) (1UL << ((signal) - 1))

struct kernel_action {
    __sighandler_t handler;
    unsigned long flags;
    void (*restorer)(void);
    unsigned long mask;
};

/* The handler of a program with debug information. */
void __report_crash(int signal, siginfo_t *info, void *context);
