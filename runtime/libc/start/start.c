/* From the kernel's entry point to main: environment, thread-local storage, constructors. */
#include "../internal.h"
#include <sys/auxv.h>
#include <sys/mman.h>

struct elf_segment {
    uint32_t type, flags;
    uint64_t offset, address, physical_address, file_size, memory_size, alignment;
};
enum { PT_TLS = 7, THREAD_CONTROL_BLOCK_SIZE = 16 };

typedef void (*constructor)(int, char **, char **);
extern const constructor __preinit_array_start[], __preinit_array_end[];
extern const constructor __init_array_start[], __init_array_end[];
int main(int, char **, char **);

char **__environ;
ALIAS(environ, __environ);
char *__program_name;
ALIAS(program_invocation_short_name, __program_name);
char *__program_path;
ALIAS(program_invocation_name, __program_path);
uintptr_t __stack_chk_guard;
void *__dso_handle;
static const unsigned long *auxiliary_vector;

/* The null frame record ends backtraces. */
ASM_FUNCTION(_start, "mov x29, #0\n"
                     "mov x30, #0\n"
                     "mov x0, sp\n"
                     "bl __start_program");

unsigned long __getauxval(unsigned long type) {
    for (const unsigned long *entry = auxiliary_vector; entry[0] != AT_NULL; entry += 2)
        if (entry[0] == type)
            return entry[1];
    errno = ENOENT;
    return 0;
}
ALIAS(getauxval, __getauxval);

/* The data follows the control block, at the segment's alignment (TLS variant 1). */
static void set_up_thread_storage(const struct elf_segment *segment) {
    size_t alignment = GREATER(segment->alignment, THREAD_CONTROL_BLOCK_SIZE);
    long memory = SYSCALL(mmap, NULL, 2 * alignment + segment->memory_size, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == -1)
        __fatal("no memory for thread-local variables\n");
    char *thread_pointer = (char *)ROUND_UP(memory, alignment);
    memcpy(thread_pointer + alignment, (const void *)segment->address, segment->file_size);
    __asm__ volatile("msr tpidr_el0, %0" : : "r"(thread_pointer) : "memory");
}

/* The stack holds argc, then argv, the environment and the auxiliary vector, each ended by null. */
_Noreturn void __start_program(long *stack) {
    int argc = (int)stack[0];
    char **argv = (char **)(stack + 1);
    char **entry = __environ = argv + argc + 1;
    while (*entry)
        entry++;
    auxiliary_vector = (const unsigned long *)(entry + 1);

    __program_name = __program_path = argc ? argv[0] : "";
    for (char *next = __program_path; *next; next++)
        if (*next == '/')
            __program_name = next + 1;

    /* The zero byte keeps string functions from reading or rewriting the guard. */
    memcpy((char *)&__stack_chk_guard + 1, (const void *)__getauxval(AT_RANDOM), sizeof(uintptr_t) - 1);

    const struct elf_segment *segments = (const void *)((uintptr_t)&__ehdr_start + __ehdr_start.segments_offset);
    for (int index = 0; index < __ehdr_start.segment_count; index++)
        if (segments[index].type == PT_TLS)
            set_up_thread_storage(&segments[index]);

    for (const constructor *next = __preinit_array_start; next < __preinit_array_end; next++)
        (*next)(argc, argv, __environ);
    for (const constructor *next = __init_array_start; next < __init_array_end; next++)
        (*next)(argc, argv, __environ);
    exit(main(argc, argv, __environ));
}
