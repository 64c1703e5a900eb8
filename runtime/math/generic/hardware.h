/* What float and double have and long double lacks: an instruction for each of these, and atan2 for carg. */

REAL NAME(floor)(REAL x) {
    return BUILTIN(floor)(x);
}

REAL NAME(ceil)(REAL x) {
    return BUILTIN(ceil)(x);
}

REAL NAME(trunc)(REAL x) {
    return BUILTIN(trunc)(x);
}

REAL NAME(round)(REAL x) {
    return BUILTIN(round)(x);
}

REAL NAME(rint)(REAL x) {
    return BUILTIN(rint)(x);
}

REAL NAME(nearbyint)(REAL x) {
    return BUILTIN(nearbyint)(x);
}

REAL NAME(fmin)(REAL x, REAL y) {
    return BUILTIN(fmin)(x, y);
}

REAL NAME(fmax)(REAL x, REAL y) {
    return BUILTIN(fmax)(x, y);
}

REAL NAME(fma)(REAL x, REAL y, REAL z) {
    return BUILTIN(fma)(x, y, z);
}

REAL NAME(sqrt)(REAL x) {
    return !isnan(x) && x < 0 ? (REAL)__mcc_domain_error(0) : BUILTIN(sqrt)(x);
}

REAL NAME(carg)(REAL complex z) {
    return NAME(atan2)(__imag__ z, __real__ z);
}
