/* Records the registers and the stack at a call or a return, for comparison with `--emit=abi`. For GCC alone. */

struct { unsigned long x[10]; unsigned char v[8][16]; unsigned char *stack; } seen;
void (*inspect)(void);
_Alignas(32) unsigned char result_memory[1024];

/* Stands in for any function: records its arguments, and lets `inspect` look at them while they still exist. */
void probe(void);
/* Calls `function` with `result_memory` in x8, and records what it returns. */
void harvest(void *function);

__asm__(".macro record\n"
        "  adrp x9, seen; add x9, x9, :lo12:seen\n"
        "  stp x0, x1, [x9]; stp x2, x3, [x9, 16]; stp x4, x5, [x9, 32]; stp x6, x7, [x9, 48]; str x8, [x9, 64]\n"
        "  stp q0, q1, [x9, 80]; stp q2, q3, [x9, 112]; stp q4, q5, [x9, 144]; stp q6, q7, [x9, 176]\n"
        "  mov x10, sp; str x10, [x9, 208]\n"
        ".endm\n"
        ".pushsection .text\n"
        "probe:\n"
        "  record\n"
        "  adrp x9, inspect; ldr x9, [x9, :lo12:inspect]; br x9\n"
        "harvest:\n"
        "  stp x29, x30, [sp, -16]!\n"
        "  adrp x8, result_memory; add x8, x8, :lo12:result_memory\n"
        "  blr x0\n"
        "  adrp x8, result_memory; add x8, x8, :lo12:result_memory\n"
        "  record\n"
        "  ldp x29, x30, [sp], 16; ret\n"
        ".popsection");

/* Copies `count` bytes to `offset` in an object of `size` bytes, as far as they fit. */
static void gather(void *object, size_t size, size_t offset, const void *from, size_t count) {
  EXPECT(offset < size);
  for (size_t i = 0; i < count && offset + i < size; i++) ((char *)object)[offset + i] = ((const char *)from)[i];
}

/* The number of the lowest bit that is set. */
static size_t lowest_bit(const void *object) {
  size_t bit = 0;
  while (!(((const unsigned char *)object)[bit / 8] >> bit % 8 & 1)) bit++;
  return bit;
}
