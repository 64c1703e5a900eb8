void forbidden(void) __attribute__((error("not here")));
int variadic(int, ...);

int outside_inline(int n, ...) {
    if (0) forbidden();
    if (n) forbidden();                                 //! attribute-error
    return variadic(n, __builtin_va_arg_pack());        //! argument-pack
}
