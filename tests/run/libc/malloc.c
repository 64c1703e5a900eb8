// flags: -fno-builtin -w
#include "check.h"
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static struct slot {
    unsigned char *memory, mark;
    size_t size;
} slots[2000];

static void check_marks(const struct slot *slot, size_t size) {
    for (size_t index = 0; index < size; index += index < 64 || index + 200 > size ? 1 : 1 + size / 8)
        CHECK(slot->memory[index] == slot->mark);
    CHECK(!size || slot->memory[size - 1] == slot->mark);
}

static void churn(void) {
    for (int round = 0; round < 60000; round++) {
        struct slot *slot = &slots[below(COUNT_OF(slots))];
        size_t size = 1 + below(below(10) ? 1200 : below(300) ? 20000 : 6 << 20), alignment = 16;
        check_marks(slot, slot->size);
        int action = below(5);
        if (action < 2) {
            slot->memory = realloc(slot->memory, size);
            check_marks(slot, size < slot->size ? size : slot->size);
        } else {
            free(slot->memory);
            if (action == 4)
                alignment <<= below(12);
            slot->memory = action == 2 ? malloc(size) : action == 3 ? calloc(size, 1) : aligned_alloc(alignment, size);
            slot->mark = 0;
            if (action == 3)
                check_marks(slot, size);
        }
        CHECK(slot->memory && (uintptr_t)slot->memory % alignment == 0 && malloc_usable_size(slot->memory) >= size);
        slot->size = malloc_usable_size(slot->memory);
        memset(slot->memory, slot->mark = (unsigned char)round, slot->size);
    }
    for (size_t index = 0; index < COUNT_OF(slots); index++)
        free(slots[index].memory);
}

static int is_resident(void *address) {
    unsigned char state = 0;
    syscall(SYS_mincore, (uintptr_t)address & -sysconf(_SC_PAGESIZE), 1L, &state);
    return state & 1;
}

/* 64 MiB, of which at least half must have gone back to the system. (glibc may keep it all.) */
static void returns_memory(size_t size) {
    size_t count = (64 << 20) / size, resident = 0;
    char **blocks = malloc(count * sizeof *blocks);
    for (size_t index = 0; index < count; index++)
        *(blocks[index] = malloc(size)) = 1;
    CHECK(is_resident(blocks[count / 2]));
    for (size_t index = 0; index < count; index++)
        free(blocks[index]);
    for (size_t sample = 0; sample < 100; sample++)
        resident += is_resident(blocks[sample * count / 100]);
    CHECK(resident < 50);
    free(blocks);
}

static void double_free_aborts(size_t size) {
    if (!fork()) {
        close(2);
        void *block = malloc(size), *neighbour = malloc(size);
        free(block);
        free(block);
        _exit(!neighbour);
    }
    int status;
    CHECK(wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}

int main(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    returns_memory(500);
    returns_memory(50000);
    churn();
    double_free_aborts(10);
    double_free_aborts(5000);

    void *block = malloc(100), *aligned;
    free(block);
    CHECK(malloc(100) == block && malloc(0));
    CHECK(!malloc(SIZE_MAX) && errno == ENOMEM && !malloc(1UL << 60) && !calloc(1UL << 32, 1UL << 32));
    CHECK(!realloc(block, SIZE_MAX - 4) && !reallocarray(block, SIZE_MAX, 2) && !realloc(block, 0));
    CHECK(posix_memalign(&aligned, 24, 1) == EINVAL);
    CHECK(!posix_memalign(&aligned, 16 << 20, 1) && (uintptr_t)aligned % (16 << 20) == 0);
    free(aligned);
}
