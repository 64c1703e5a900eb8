/* Makes freshly written instructions visible; Arm ARM, "Concurrent modification and execution of instructions". */

void __clear_cache(void *start, void *end) {
    /* CTR_EL0 gives each cache's smallest line as log2 of its words. */
    unsigned long cache_type;
    __asm__ volatile("mrs %0, ctr_el0" : "=r"(cache_type));
    unsigned long data_line = 4UL << (cache_type >> 16 & 15), instruction_line = 4UL << (cache_type & 15);
    unsigned long first = (unsigned long)start, limit = (unsigned long)end;

    for (unsigned long line = first & -data_line; line < limit; line += data_line)
        __asm__ volatile("dc cvau, %0" : : "r"(line) : "memory");
    __asm__ volatile("dsb ish" : : : "memory");
    for (unsigned long line = first & -instruction_line; line < limit; line += instruction_line)
        __asm__ volatile("ic ivau, %0" : : "r"(line) : "memory");
    __asm__ volatile("dsb ish\n\tisb" : : : "memory");
}
