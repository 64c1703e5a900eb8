int n;
int a[-1]; //! negative-length
int b[1.0]; //! length-not-integer
void c[2]; //! invalid-element
int d[2](void); //! invalid-element
int e[2][]; //! invalid-element
int g[static 2]; //! misplaced-array-modifier
void h(int p[2][const 2]); //! misplaced-array-modifier
int i[n]; //! variable-length-at-file-scope
int j[*]; //! misplaced-unspecified-length
char k[1ul << 61]; //! object-too-large
int l(void)[2]; //! invalid-result
int m(void)(void); //! invalid-result
void o(static int p); //! misplaced-specifier
void q(x, y); //! declaration-missing-parameter-type
void r(void, int); //! void-parameter
void s(int p, int p); //! redefinition
void t(struct incomplete p) {} //! incomplete-object
void u(int p[*]) {} //! misplaced-unspecified-length
void f(void) {
    static int v[n]; //! static-variable-length
    extern int (*w)[n]; //! static-variable-length
    typedef int V[n];
    typedef int V[n]; //! conflicting-types
}
