/* Normal termination (C17 7.22.4): handlers, then destructors, then the streams. */
#include "../internal.h"

struct handler {
    void (*function)(void);
    void *argument;
    enum handler_kind { TAKES_NOTHING, TAKES_ARGUMENT, TAKES_STATUS } kind;
};
struct handler_stack {
    struct handler *handlers;
    size_t count, capacity;
};

extern void (*const __fini_array_start[])(void), (*const __fini_array_end[])(void);

void (*__flush_at_exit)(void);
static struct handler_stack at_exit, at_quick;

static int push(struct handler_stack *stack, void (*function)(void), void *argument, enum handler_kind kind) {
    if (stack->count == stack->capacity) {
        size_t capacity = 2 * stack->capacity + 32;
        struct handler *grown = realloc(stack->handlers, capacity * sizeof *grown);
        if (!grown)
            return -1;
        stack->handlers = grown;
        stack->capacity = capacity;
    }
    stack->handlers[stack->count++] = (struct handler){function, argument, kind};
    return 0;
}

/* A handler may register more of them. */
static void run(struct handler_stack *stack, int status) {
    while (stack->count) {
        const struct handler *handler = &stack->handlers[--stack->count];
        if (handler->kind == TAKES_NOTHING)
            handler->function();
        else if (handler->kind == TAKES_ARGUMENT)
            ((void (*)(void *))handler->function)(handler->argument);
        else
            ((void (*)(int, void *))handler->function)(status, handler->argument);
    }
}

int atexit(void (*function)(void)) {
    return push(&at_exit, function, NULL, TAKES_NOTHING);
}

int __cxa_atexit(void (*function)(void *), void *argument, void *library) {
    (void)library;
    return push(&at_exit, (void (*)(void))function, argument, TAKES_ARGUMENT);
}

int on_exit(void (*function)(int, void *), void *argument) {
    return push(&at_exit, (void (*)(void))function, argument, TAKES_STATUS);
}

int at_quick_exit(void (*function)(void)) {
    return push(&at_quick, function, NULL, TAKES_NOTHING);
}

void _Exit(int status) {
    for (;;)
        RAW_SYSCALL(exit_group, status);
}
ALIAS(_exit, _Exit);

void exit(int status) {
    static size_t destructors_run; /* so that one that calls exit does not run again */
    run(&at_exit, status);
    while (destructors_run < (size_t)(__fini_array_end - __fini_array_start))
        (*(__fini_array_end - ++destructors_run))();
    run(&at_exit, status);
    if (__flush_at_exit)
        __flush_at_exit();
    _Exit(status);
}

void quick_exit(int status) {
    run(&at_quick, status);
    _Exit(status);
}
