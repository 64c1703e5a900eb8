/* Catches the signals of a crash, says what happened and where, and lets the signal end the process. */
#include "../posix/signals.h"
#include "crash.h"

/* The start of the kernel's `struct ucontext`. */
struct context {
    unsigned long flags;
    void *link;
    stack_t stack;
    sigset_t mask;
    _Alignas(16) uintptr_t fault_address;
    uintptr_t registers[31], sp, pc;
};

/* What x29 points to (AAPCS64 6.4.6). */
struct frame_record {
    const struct frame_record *caller;
    uintptr_t return_address;
};

enum { LINK_REGISTER = 30, INSTRUCTION_SIZE = 4, ADDRESS_BITS = 48, SMALLEST_PAGE = 4096 };
/* Of a longer backtrace, only its two ends are shown. */
enum { INNERMOST_SHOWN = 32, OUTERMOST_SHOWN = 8 };

static const struct cause {
    int signal;
    const char *text;
} causes[] = {
    {SIGSEGV, "segmentation fault (SIGSEGV)"}, {SIGBUS, "bus error (SIGBUS)"}, {SIGILL, "illegal instruction (SIGILL)"},
    {SIGFPE, "arithmetic error (SIGFPE)"},     {SIGTRAP, "trap (SIGTRAP)"},    {SIGABRT, "aborted (SIGABRT)"},
};

/* Consecutive frames with one address, as simple recursion makes them. */
struct run {
    uintptr_t address;
    size_t count;
};

struct backtrace {
    /* The last OUTERMOST_SHOWN are a ring. */
    struct run runs[INNERMOST_SHOWN + OUTERMOST_SHOWN];
    size_t length, omitted;
};

static void put(const char *text) {
    RAW_SYSCALL(write, 2, text, strlen(text));
}

static void put_number(uint64_t value, unsigned base) {
    char digits[24] = {0}, *first = digits + sizeof digits - 1;
    do
        *--first = "0123456789abcdef"[value % base];
    while (value /= base);
    put(base == 16 ? "0x" : "");
    put(first);
}

static void put_cause(int signal, const siginfo_t *info, const struct context *context) {
    put(__program_name);
    put(": ");
    for (size_t index = 0; index < COUNT_OF(causes); index++)
        put(causes[index].signal == signal ? causes[index].text : "");
    uintptr_t address = (uintptr_t)info->si_addr;
    /* A positive code says that the processor raised the signal. */
    if (info->si_code > 0 && (signal == SIGSEGV || signal == SIGBUS)) {
        if (address == context->pc)
            put(": jump to invalid address ");
        else if (address + SMALLEST_PAGE >= context->sp && address < context->registers[FRAME_POINTER])
            put(": stack overflow at address ");
        else if (address < SMALLEST_PAGE)
            put(": null pointer access at address ");
        else if (signal == SIGSEGV && info->si_code == SEGV_ACCERR)
            put(": access to protected or read-only memory at address ");
        else
            put(": invalid access at address ");
        put_number(address, 16);
    }
    put("\n");
}

static struct run *run_at(struct backtrace *trace, size_t index) {
    return &trace->runs[index < INNERMOST_SHOWN ? index : INNERMOST_SHOWN + index % OUTERMOST_SHOWN];
}

static void add_frame(struct backtrace *trace, uintptr_t address) {
    if (!trace->length || run_at(trace, trace->length - 1)->address != address) {
        struct run *run = run_at(trace, trace->length++);
        trace->omitted += run->count;
        *run = (struct run){address, 0};
    }
    run_at(trace, trace->length - 1)->count++;
}

/* The call before a return address, which may be signed. */
static uintptr_t call_before(uintptr_t return_address) {
    return return_address % (1UL << ADDRESS_BITS) - INSTRUCTION_SIZE;
}

/* The kernel fails where the program would fault. Every signal is blocked already, so nothing else comes of it. */
static bool is_readable(const struct frame_record *record) {
    return record && (uintptr_t)record % sizeof(uintptr_t) == 0 &&
           !RAW_SYSCALL(rt_sigprocmask, SIG_BLOCK, &record->caller, NULL, KERNEL_SET_SIZE) &&
           !RAW_SYSCALL(rt_sigprocmask, SIG_BLOCK, &record->return_address, NULL, KERNEL_SET_SIZE);
}

/* Whether the interrupted function has no frame record, so that only x30 knows its caller. Where it has one, x30 is
 * either what that record holds, or was left by one of the function's own calls. A function that calls itself
 * may have a path without a frame, which only its unwind rules tell. */
static bool lacks_record(const struct image *image, const struct context *context, const struct frame_record *record) {
    struct symbol function = __crash_function_at(image, context->pc);
    uintptr_t call = call_before(context->registers[LINK_REGISTER]);
    if (context->pc == function.start || __crash_is_frameless(image, context->pc))
        return true;
    bool is_own = function.start <= call && call < function.end;
    return !is_own && !(is_readable(record) && call == call_before(record->return_address));
}

static void walk(const struct image *image, const struct context *context, struct backtrace *trace) {
    const struct frame_record *record = (const void *)context->registers[FRAME_POINTER];
    add_frame(trace, context->pc);
    if (lacks_record(image, context, record))
        add_frame(trace, call_before(context->registers[LINK_REGISTER]));
    /* Records ascend, but for one step from a handler's own stack. Anything else is damage, and might be a cycle. */
    for (int descents = 0; descents <= 1 && is_readable(record) && record->caller; record = record->caller) {
        add_frame(trace, call_before(record->return_address));
        descents += record->caller <= record;
    }
}

static void put_frame(size_t number, const struct source_frame *frame, uintptr_t address) {
    put("  #");
    put_number(number, 10);
    put(" ");
    if (frame->function)
        put(frame->function);
    else
        put_number(address, 16);
    if (frame->file) {
        put(" at ");
        put(frame->directory ? frame->directory : "");
        put(frame->directory ? "/" : "");
        put(frame->file);
        put(":");
        put_number(frame->line, 10);
    }
    put("\n");
}

static size_t put_gap(size_t frames, const char *which) {
    if (frames) {
        put("  ... ");
        put_number(frames, 10);
        put(which);
    }
    return frames;
}

static void put_backtrace(const struct image *image, struct backtrace *trace) {
    for (size_t index = 0, number = 0; index < trace->length; index++) {
        if (index == INNERMOST_SHOWN && trace->omitted) {
            number += put_gap(trace->omitted, " more frames\n");
            index = trace->length - OUTERMOST_SHOWN;
        }
        struct run run = *run_at(trace, index);
        struct source_frame frames[MOST_INLINED];
        int count = __crash_describe(image, run.address, frames);
        if (frames[0].function && !strcmp(frames[0].function, "__start_program"))
            return;
        /* Every `abort` and `raise` ends there. */
        if (frames[0].function && !strcmp(frames[0].function, "__raw_syscall"))
            continue;
        for (int depth = count - 1; depth >= 0; depth--)
            put_frame(number++, &frames[depth], run.address);
        number += put_gap((run.count - 1) * count, " more of the same\n");
    }
}

void __report_crash(int signal, siginfo_t *info, void *context) {
    struct image image;
    struct backtrace trace = {0};
    put_cause(signal, info, context);
    __crash_open_image(&image);
    walk(&image, context, &trace);
    put_backtrace(&image, &trace);
    /* The action is the default again. The signal stays blocked until the interrupted state is back. */
    long thread = RAW_SYSCALL(gettid);
    RAW_SYSCALL(tkill, thread, signal);
}

/* Runs before the program's own constructors. A signal that the parent ignores stays ignored. */
static void install(void) {
    static char stack[128 << 10];
    RAW_SYSCALL(sigaltstack, (&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}), NULL);
    struct kernel_action old, action = {.handler = (__sighandler_t)(void (*)(void))__report_crash,
                                        .flags = SA_SIGINFO | SA_ONSTACK | (unsigned)SA_RESETHAND,
                                        .mask = ~0UL};
    for (size_t index = 0; index < COUNT_OF(causes); index++) {
        RAW_SYSCALL(rt_sigaction, causes[index].signal, &action, &old, KERNEL_SET_SIZE);
        if (old.handler != SIG_DFL)
            RAW_SYSCALL(rt_sigaction, causes[index].signal, &old, NULL, KERNEL_SET_SIZE);
    }
}

__attribute__((section(".preinit_array"), used)) static void (*const installer)(void) = install;
