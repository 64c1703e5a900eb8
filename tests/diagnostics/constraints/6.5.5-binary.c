struct s { int a; } s;
struct incomplete *q;
int n, *p;
long *l;
_Complex double z;
void f(void) {
    p * 2; //! invalid-operands
    n / s; //! invalid-operands
    1.0 % 2; //! invalid-operands
    p + p; //! invalid-operands
    p + 1.0; //! invalid-operands
    q + 1; //! incomplete-arithmetic
    1 - p; //! invalid-operands
    p - l; //! invalid-operands
    q - q; //! incomplete-arithmetic
    1.0 << 1; //! invalid-operands
    1 >> 1.0; //! invalid-operands
    z < z; //! invalid-operands
    p < l; //! compare-distinct-pointer-types
    p > 1; //! pointer-integer-compare
    p == l; //! compare-distinct-pointer-types
    p != 1; //! pointer-integer-compare
    p == 1.0; //! invalid-operands
    s == s; //! invalid-operands
    1.0 & 1; //! invalid-operands
    p ^ 1; //! invalid-operands
    1 | z; //! invalid-operands
    s && 1; //! scalar-required
    1 || s; //! scalar-required
}
