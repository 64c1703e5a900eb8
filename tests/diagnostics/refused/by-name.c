_Decimal64 decimal; //! unsupported-type
void chosen(void) __attribute__((ifunc("resolve"))); //! unsupported-attribute
struct __attribute__((scalar_storage_order("big-endian"))) swapped { int a; }; //! unsupported-attribute
int hinted __attribute__((no_such_attribute(a, 1 + , "x"))); //! attributes
register long pinned __asm__("x19"); //! global-register
const char *raw = R"(text)"; //! raw-string
void f(int n) {
    struct { int a[n]; } variable; //! variable-length-member
    __builtin_apply_args(); //! unknown-builtin
    int nested(int x) { return x; } //! nested-function
}
