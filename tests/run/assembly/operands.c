// Constraints and modifiers of extended asm.
#include <stdio.h>

typedef unsigned char bytes __attribute__((vector_size(16)));

static long table[4] = {10, 20, 30, 40};

static void registers(long a, int b) {
    long sum, late;
    int narrow = b;
    __asm__("add %0, %1, %w2, sxtw" : "=r"(sum) : "r"(a), "r"(b));
    __asm__("lsl %w[value], %w[value], %[by]" : [value] "+r"(narrow) : [by] "i"(3));
    __asm__("mov %0, #1\n\tadd %0, %0, %1" : "=&r"(late) : "r"(a));
    __asm__("sub %0, %0, %2" : "=r"(a) : "0"(a), "r"(sum));
    printf("%ld %d %ld %ld\n", sum, narrow, late, a);
}

static void constants(void) {
    long wide;
    int narrow;
    __asm__("mov %0, %1; add %0, %0, %2; sub %0, %0, %n3; orr %0, %0, %4"
            : "=r"(wide)
            : "N"(0x70000L), "I"(4095), "J"(-5), "L"(0xff00000000L));
    __asm__("mov %w0, %1; and %w0, %w0, %2; add %w0, %w0, %w3; add %w0, %w0, #(%c4 %% 4)"
            : "=&r"(narrow)
            : "M"(-2), "K"(0xff0), "rZ"(0), "n"(7));
    printf("%lx %x\n", wide, narrow);
}

static void memory(void) {
    long local = 5, loaded, *address;
    __asm__("ldr %0, %1" : "=r"(loaded) : "m"(table[2]));
    __asm__("stlr %1, %0" : "=Q"(local) : "r"(loaded + 1));
    __asm__("adrp %0, %1; add %0, %0, :lo12:%1" : "=r"(address) : "S"(&table[3]));
    __asm__ volatile("prfm pldl1keep, %0" : : "Q"(table[0]));
    printf("%ld %ld %ld\n", loaded, local, *address);
}

static void floats(double d, float f) {
    bytes counted = {1, 3, 7, 255};
    double widened;
    __asm__("fsqrt %d0, %d0" : "+w"(d));
    __asm__("fcvt %d0, %s1" : "=w"(widened) : "x"(f));
    __asm__("cnt %0.16b, %0.16b; addv %b0, %0.16b" : "+w"(counted));
    printf("%g %g %d\n", d, widened, counted[0]);
}

static long fixed_registers(long a, long b) {
    register long left __asm__("x9") = a;
    register long right __asm__("x20") = b;
    __asm__("mov x19, x20; mul x9, x9, x19; movi v8.2d, #0" : "+r"(left) : "r"(right) : "x19", "v8", "cc");
    return left + a + b;
}

int main(void) {
    registers(100, -7);
    constants();
    memory();
    floats(6.25, 1.5f);
    printf("%ld\n", fixed_registers(6, 7));
}
