/* The floating-point control and status registers. */
#pragma once

#include <fenv.h>

#define INLINE static inline __attribute__((always_inline))

/* The FE_ rounding modes are the values of this field of FPCR; the FE_ exceptions are bits of FPSR. */
#define ROUNDING_FIELD FE_TOWARDZERO

INLINE unsigned long read_control(void) {
    unsigned long value;
    __asm__ volatile("mrs %0, fpcr" : "=r"(value));
    return value;
}

INLINE void write_control(unsigned long value) {
    __asm__ volatile("msr fpcr, %0" : : "r"(value));
}

INLINE unsigned long read_status(void) {
    unsigned long value;
    __asm__ volatile("mrs %0, fpsr" : "=r"(value));
    return value;
}

INLINE void write_status(unsigned long value) {
    __asm__ volatile("msr fpsr, %0" : : "r"(value));
}

INLINE int rounding_mode(void) {
    return read_control() & ROUNDING_FIELD;
}

INLINE void raise_exceptions(int exceptions) {
    write_status(read_status() | exceptions);
}
