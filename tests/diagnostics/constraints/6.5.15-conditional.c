struct s { int a; } s;
struct t { int a; } t;
int n, *p;
long *l;
void f(void) {
    s ? 1 : 2; //! scalar-required
    n ? s : t; //! invalid-operands
    n ? s : 1; //! invalid-operands
    n ? p : 1.0; //! invalid-operands
    n ? p : l; //! incompatible-pointer-types
    n ? p : 1; //! int-conversion
}
