/* Branches, jump tables and constants farther away than their instructions reach. */
#include "check.h"

#define FAR(name, bytes)                                           \
    static double name(int n, long flags) {                        \
        double sum = 0.1;                                          \
        do {                                                       \
            if (flags & 8) {                                       \
                sum += 1.3;                                        \
                __asm__ volatile("b 1f\n .space " #bytes "\n 1:"); \
            }                                                      \
            switch (n) {                                           \
            case 0: sum += 2; break;                               \
            case 1: __asm__ volatile("b 1f\n .space " #bytes "\n 1:"); \
            case 2: sum *= 3; break;                               \
            case 3: sum -= 4; break;                               \
            case 4: sum *= 5; break;                               \
            case 5: sum += 6; break;                               \
            }                                                      \
            flags >>= 1;                                           \
        } while (--n >= 0);                                        \
        return sum;                                                \
    }

FAR(near, 4)
FAR(past_bit_tests, 40000)
FAR(past_halfword_tables, 200000)
FAR(past_conditional_branches, 1100000)

int main(void) {
    for (long flags = 0; flags < 1024; flags += 37) {
        CHECK(past_bit_tests(7, flags) == near(7, flags));
        CHECK(past_halfword_tables(7, flags) == near(7, flags));
        CHECK(past_conditional_branches(7, flags) == near(7, flags));
    }
    printf("%.3f\n", near(7, 0x1a8));
}
