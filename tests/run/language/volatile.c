// Each volatile access happens exactly once, and at its own width: the accesses fault, and the handler counts them.
// Expected values are Clang's, which follows AAPCS64 for bit-fields.
// flags: --sysroot
#include <signal.h>
#include <sys/mman.h>
#include <ucontext.h>
#include "../show.h"

struct device { unsigned word; unsigned low : 4, high : 4; unsigned long : 0; short half; char byte; long twice; };

static void report(int signal, siginfo_t *information, void *context) {
    mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    unsigned instruction = *(unsigned *)machine->pc;
    printf(" %s%d@%ld", instruction >> 22 & 3 ? "read" : "write", 8 << (instruction >> 30), (long)information->si_addr % 4096);
    machine->pc += 4;
}

#define TRACE(statement) printf("%s:", #statement); statement; puts("")

int main(void) {
    struct sigaction action = {.sa_sigaction = report, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, 0);
    volatile struct device *device = mmap(0, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int value = 0;
    TRACE(device->word);
    TRACE((void)device->twice);
    TRACE(value = (char)device->word);
    TRACE(value = device->half * 0);
    TRACE(value = device->byte = 1);
    TRACE(device->word++);
    TRACE(value = device->high);
    TRACE(device->low = 3);
    TRACE(value = edges[0] ? device->word : 1);
    TRACE(device->half = 1; device->half = 2);
}
