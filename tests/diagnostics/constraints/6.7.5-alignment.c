typedef _Alignas(8) int a; //! misplaced-specifier
struct s { _Alignas(8) int b : 3; }; //! misplaced-specifier
_Alignas(8) void c(void); //! misplaced-specifier
void d(_Alignas(8) int p); //! misplaced-specifier
_Alignas(3) int e; //! invalid-alignment
_Alignas(1) int g; //! reduced-alignment
_Alignas(struct incomplete) char h; //! measured-incomplete
void f(int n) {
    register _Alignas(8) int r; //! misplaced-specifier
    _Alignas(n) int v; //! integer-constant-required
}
