// flags: -c
// An error in assembly is reported at the string that holds its line.

int unknown_mnemonic(int x) {
    __asm__("nop\n\t"
            "nop\nnop\n"
            "frob %0\n" //! unsupported
            "nop"
            : "+r"(x));
    return x;
}

void missing_operand(void) {
    __asm__("mov x0, %3" :); //! invalid-assembly
}

void left_in_another_section(void) {
    __asm__(".data"); //! invalid-assembly
}

__asm__("twice: nop\n"
        "twice: nop"); //! invalid-assembly
