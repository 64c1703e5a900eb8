/* Shared by the code generation tests. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) ((condition) ? (void)0 : (printf("line %d failed\n", __LINE__), exit(1)))

static uint64_t digest;

static inline void mix(uint64_t value) { digest = (digest ^ value ^ digest >> 29) * 0x9e3779b97f4a7c15u + 1; }

/* Prints what has been mixed in since the last report. */
static inline void report(const char *name) {
    printf("%s %016llx\n", name, (unsigned long long)digest);
    digest = 0;
}

/* Destroys every register that a callee may destroy. */
__attribute__((noinline, unused)) static void scramble(void) {
    __asm__ volatile(".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\n mov x\\n, -1\n .endr\n"
                     ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n movi v\\n\\().16b, 85\n .endr\n"
                     ".irp n,8,9,10,11,12,13,14,15\n mov v\\n\\().d[1], x0\n .endr" ::
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14",
                           "x15", "x16", "x17", "memory");
}

static const uint64_t edges[] = {
    0, 1, 2, 3, 7, 31, 32, 63, 100, 127, 128, 255, 256, 4095, 4096, 0x7fff, 0x8000, 0xffff, 0x12345, 0x7fffffff,
    0x80000000, 0x80000001, 0xfffffffe, 0xffffffff, 0x100000000, 0x123456789abcdef, 0x7fffffffffffffff,
    0x8000000000000000, 0x8000000000000001, 0xdeadbeef00000000, 0xfedcba9876543281, -4097, -129, -100, -7, -2, -1,
};
