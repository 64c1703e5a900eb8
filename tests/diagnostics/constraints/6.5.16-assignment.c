struct s { int a; } s;
struct holder { struct { const int a[1]; } inner; } h;
extern struct incomplete incomplete;
int n, *p, array[2];
const int *c;
long *l;
void f(void) {
    1 = n; //! not-assignable
    (int)n = 1; //! not-assignable
    (n, n) = 1; //! not-assignable
    (1 ? n : n) = 1; //! not-assignable
    f = 0; //! not-assignable
    array = p; //! array-assigned
    *c = 1; //! const-assigned
    h = h; //! const-assigned
    incomplete = incomplete; //! incomplete-value
    n = s; //! incompatible-types
    s = 0; //! incompatible-types
    p = 1.0; //! incompatible-types
    n = p; //! int-conversion
    p = n; //! int-conversion
    p = l; //! incompatible-pointer-types
    p = c; //! discarded-qualifiers
    p *= 2; //! invalid-operands
    p += p; //! invalid-operands
    n += p; //! invalid-operands
    n %= 1.0; //! invalid-operands
}
