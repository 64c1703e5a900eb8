struct s { int a, b; };
struct flexible { int a, rest[]; };
int n;
int a[1] = {1, 2}; //! excess-initializers
int b = {1, 2}; //! excess-initializers
struct s c = {1, 2, 3}; //! excess-initializers
char d[2] = "abc"; //! excess-initializers
struct incomplete e = {0}; //! incomplete-object
int g = n; //! initializer-not-constant
int h[2] = 1; //! array-needs-braces
int i[] = "abc"; //! array-needs-braces
struct s j = 1; //! incompatible-types
int k[2] = {[2] = 1}; //! designator-out-of-range
int l[] = {[-1] = 1}; //! designator-out-of-range
int m[2] = {[n] = 1}; //! integer-constant-required
struct s o = {[0] = 1}; //! not-an-array
int p[2] = {.a = 1}; //! not-a-record
struct s q = {.c = 1}; //! no-member
typedef int r = 1; //! cannot-be-initialized
void t(void) = 0; //! cannot-be-initialized
_Static_assert(sizeof(int) == 2, "too wide"); //! static-assertion
_Static_assert(n, "not constant"); //! integer-constant-required
void f(void) {
    int variable[n] = {1}; //! variable-length-initialized
    extern int linked = 1; //! cannot-be-initialized
    int automatic;
    static int *address = &automatic; //! initializer-not-constant
    struct flexible local = {1, {2}}; //! flexible-array-initialized
}
