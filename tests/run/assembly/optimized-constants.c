// flags: -O2
// flags: -Os
// With optimisation, a plain inline function's argument can be an `asm` constant.
static inline unsigned long shifted(unsigned long value, int count) {
    asm("lsl %0, %0, %1" : "+r"(value) : "i"(count + 1));
    return value;
}

int main(void) { return shifted(3, 1) != 12 || shifted(1, 39) != 1UL << 40; }
