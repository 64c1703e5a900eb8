/* The floating-point environment. */
#include "internal.h"

/* FPCR enables the trap of an exception eight bits above its flag in FPSR. Most processors ignore those bits. */
enum { TRAP_SHIFT = 8 };

int feclearexcept(int exceptions) {
    write_status(read_status() & ~(exceptions & FE_ALL_EXCEPT));
    return 0;
}

int fetestexcept(int exceptions) {
    return read_status() & exceptions & FE_ALL_EXCEPT;
}

int fesetexcept(int exceptions) {
    raise_exceptions(exceptions & FE_ALL_EXCEPT);
    return 0;
}

int feraiseexcept(int exceptions) {
    /* An enabled trap needs a real operation. */
    static const float quotients[][2] = {{0, 0}, {1, 0}, {FLT_MAX, FLT_MIN}, {FLT_MIN, FLT_MAX}, {1, 3}};
    for (int bit = 0; bit < COUNT(quotients); bit++) {
        if (exceptions & fegetexcept() & 1 << bit) {
            volatile float operand = quotients[bit][0];
            operand /= quotients[bit][1];
        }
    }
    return fesetexcept(exceptions);
}

int fegetexceptflag(fexcept_t *flags, int exceptions) {
    *flags = fetestexcept(exceptions);
    return 0;
}

int fetestexceptflag(const fexcept_t *flags, int exceptions) {
    return *flags & exceptions & FE_ALL_EXCEPT;
}

int fesetexceptflag(const fexcept_t *flags, int exceptions) {
    feclearexcept(exceptions);
    return fesetexcept(*flags & exceptions);
}

int fegetround(void) {
    return rounding_mode();
}

int fesetround(int mode) {
    if (mode & ~ROUNDING_FIELD)
        return 1;
    write_control((read_control() & ~ROUNDING_FIELD) | mode);
    return 0;
}

int fegetenv(fenv_t *environment) {
    environment->__fpcr = read_control();
    environment->__fpsr = read_status();
    return 0;
}

int fesetenv(const fenv_t *environment) {
    write_control(environment == FE_DFL_ENV ? 0 : environment->__fpcr);
    write_status(environment == FE_DFL_ENV ? 0 : environment->__fpsr);
    return 0;
}

int feholdexcept(fenv_t *environment) {
    fegetenv(environment);
    fedisableexcept(FE_ALL_EXCEPT);
    return feclearexcept(FE_ALL_EXCEPT);
}

int feupdateenv(const fenv_t *environment) {
    int raised = fetestexcept(FE_ALL_EXCEPT);
    fesetenv(environment);
    return feraiseexcept(raised);
}

int fegetexcept(void) {
    return read_control() >> TRAP_SHIFT & FE_ALL_EXCEPT;
}

int feenableexcept(int exceptions) {
    int before = fegetexcept();
    exceptions &= FE_ALL_EXCEPT;
    write_control(read_control() | exceptions << TRAP_SHIFT);
    return exceptions & ~fegetexcept() ? -1 : before;
}

int fedisableexcept(int exceptions) {
    int before = fegetexcept();
    write_control(read_control() & ~((exceptions & FE_ALL_EXCEPT) << TRAP_SHIFT));
    return before;
}
