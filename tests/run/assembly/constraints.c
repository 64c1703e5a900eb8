// Each constraint, modifier and kind of operand of extended asm.
#include "../show.h"

typedef int Ints __attribute__((vector_size(16)));
long table[4] = {10, 20, 30, 40};

int main(void) {
    long a = edges[3], b = edges[4], result, other;
    __asm__("add %0, %1, %2" : "=r"(result) : "r"(a), "r"(b));
    SHOW(result);
    __asm__("add %[sum], %[sum], %[step]" : [sum] "+r"(result) : [step] "I"(4095));
    SHOW(result);
    __asm__("mov %0, #1\n\tadd %0, %0, %1" : "=&r"(result) : "r"(a));
    SHOW(result);
    __asm__("lsl %0, %0, #1\n\tneg %1, %1" : "=r"(result), [other] "=r"(other) : "0"(a), "[other]"(b));
    SHOW(result * 1000 + other + a);
    __asm__("sub %0, %1, %n2\n\tand %w0, %w0, %3\n\torr %0, %0, %4" : "=r"(result) : "r"(b), "J"(-5), "K"(0xff), "L"(1l << 40));
    SHOW(result);
    __asm__("mov %w0, %2\n\tmov %1, %3" : "=r"(result), "=r"(other) : "M"(0x10000), "N"(-1l << 48));
    SHOW(result + other);
    __asm__("mov %0, %1\n\tadd %0, %0, #%c2" : "=r"(result) : "i"(3 * 4), "n"(sizeof table));
    SHOW(result);
    __asm__("add %0, %1, %2\n\tadd %0, %0, %3" : "=&r"(result) : "r"(a), "rI"(0x12345l), "Ir"(1l));
    SHOW(result);
    __asm__("add %0, %1, %2" : "=r,r"(result) : "r,r"(a), "I,r"(b));
    SHOW(result);
    __asm__("adrp %0, %1\n\tldr %0, [%0, #:lo12:%1]" : "=r"(result) : "S"(&table[2]));
    SHOW(result);

    __asm__("ldr %0, %2\n\tstr %x3, %1" : "=&r"(result), "=m"(table[0]) : "m"(table[a - 4]), "rZ"(0l));
    SHOW(result + table[0]);
    __asm__("ldar %0, %1\n\tadd %0, %0, #1\n\tstlr %0, %1" : "=&r"(result), "+Q"(table[1]));
    SHOW(table[1]);
    __asm__ volatile("str %1, [%0]" : : "r"(table), "r"(b) : "memory");
    SHOW(table[0]);

    signed char narrow;
    struct { int field : 5; } bits;
    struct { short low, high; } pair;
    __asm__("mov %w0, #0x1fe\n\tmov %w1, #17\n\tmov %w2, #0x20000" : "=r"(narrow), "=r"(bits.field), "=r"(pair));
    SHOW(narrow * 10000 + bits.field * 100 + pair.high);

    double real = a;
    float single = 1.5;
    Ints ints = {1, 2, 3, 4};
    __asm__("fmul %d0, %d0, %d0\n\tfadd %s1, %s1, %s1" : "+w"(real), "+x"(single));
    SHOW_REAL(real + single);
    __asm__("add %0.4s, %1.4s, %1.4s" : "=w"(ints) : "w"(ints));
    SHOW(ints[3]);
    __asm__("lsr %0, %1, #52" : "=r"(result) : "r"(real));
    SHOW(result);
    __asm__("scvtf %d0, %d1" : "=w"(real) : "w"(b));
    SHOW_REAL(real);

    int is_lower;
    __asm__("cmp %1, %2" : "=@cclo"(is_lower) : "r"(a), "r"(b));
    SHOW(is_lower);
}
