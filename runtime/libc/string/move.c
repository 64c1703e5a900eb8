/* Copying and filling memory.
 *
 * A size between two powers of two is handled as a head and a tail that overlap, so only sizes
 * above 64 loop. Every piece is loaded before a store could damage it: memcpy is memmove.
 * Throughout, x0 is the destination, x2 the size, x9 the end of the source, x10 of the destination. */
#include "../internal.h"

/* clang-format off */
#define MOVE_ENDS(first, second, size) \
    "ldr " first ", [x1]\n"            \
    "ldur " second ", [x9, #-" size "]\n" \
    "str " first ", [x0]\n"            \
    "stur " second ", [x10, #-" size "]\n" \
    "ret\n"

/* Two labels, and not a branch from one name to the other, which a program may have replaced. */
ASM_FUNCTION(memcpy,
             ".globl memmove\n"
             ".type memmove,%function\n"
             "memmove:\n"
             "add x9, x1, x2\n"
             "add x10, x0, x2\n"
             "cmp x2, #16\n"
             "b.hi 3f\n"
             "cmp x2, #8\n"
             "b.lo 1f\n"
             MOVE_ENDS("x11", "x12", "8")
             "1: tbz x2, #2, 1f\n"
             MOVE_ENDS("w11", "w12", "4")
             /* Up to 3 bytes: perhaps a pair at the start, then the last byte. */
             "1: cbz x2, 2f\n"
             "ldurb w12, [x9, #-1]\n"
             "tbz x2, #1, 1f\n"
             "ldrh w11, [x1]\n"
             "strh w11, [x0]\n"
             "1: sturb w12, [x10, #-1]\n"
             "2: ret\n"

             "3: cmp x2, #32\n"
             "b.hi 1f\n"
             MOVE_ENDS("q0", "q1", "16")
             "1: ldp q4, q5, [x1]\n"
             "ldp q6, q7, [x9, #-32]\n"
             "subs x13, x2, #64\n"
             "b.hi 1f\n"
             "stp q4, q5, [x0]\n"
             "stp q6, q7, [x10, #-32]\n"
             "ret\n"

             "1: sub x11, x0, x1\n"
             "cmp x11, x2\n"
             "b.lo 2f\n"
             /* Upwards, with the last 64 bytes held in q4 to q7. */
             "ldp q4, q5, [x9, #-64]\n"
             "mov x11, x0\n"
             "1: ldp q2, q3, [x1, #32]\n"
             "ldp q0, q1, [x1], #64\n"
             "stp q2, q3, [x11, #32]\n"
             "stp q0, q1, [x11], #64\n"
             "subs x13, x13, #64\n"
             "b.hi 1b\n"
             "stp q4, q5, [x10, #-64]\n"
             "stp q6, q7, [x10, #-32]\n"
             "ret\n"

             /* The destination starts inside the source: downwards, holding the first 64. */
             "2: ldp q6, q7, [x1, #32]\n"
             "1: ldp q2, q3, [x9, #-32]\n"
             "ldp q0, q1, [x9, #-64]!\n"
             "stp q2, q3, [x10, #-32]\n"
             "stp q0, q1, [x10, #-64]!\n"
             "subs x13, x13, #64\n"
             "b.hi 1b\n"
             "stp q4, q5, [x0]\n"
             "stp q6, q7, [x0, #32]\n"
             "ret");

#define FILL_ENDS(source, size)   \
    "str " source ", [x0]\n"      \
    "stur " source ", [x10, #-" size "]\n" \
    "ret\n"

ASM_FUNCTION(memset,
             "add x10, x0, x2\n"
             "dup v0.16b, w1\n"
             "cmp x2, #32\n"
             "b.hs 3f\n"
             "tbz x2, #4, 1f\n"
             FILL_ENDS("q0", "16")
             "1: tbz x2, #3, 1f\n"
             FILL_ENDS("d0", "8")
             "1: tbz x2, #2, 1f\n"
             FILL_ENDS("s0", "4")
             "1: tbz x2, #1, 1f\n"
             FILL_ENDS("h0", "2")
             "1: cbz x2, 2f\n"
             "strb w1, [x0]\n"
             "2: ret\n"

             "3: stp q0, q0, [x0]\n"
             "stp q0, q0, [x10, #-32]\n"
             "subs x2, x2, #64\n"
             "b.ls 2b\n"
             "stp q0, q0, [x10, #-64]\n"
             "mov x11, x0\n"
             "1: stp q0, q0, [x11, #32]\n"
             "stp q0, q0, [x11], #64\n"
             "subs x2, x2, #64\n"
             "b.hi 1b\n"
             "ret");
