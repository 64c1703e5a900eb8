// flags: -std=c23
int n;
constexpr int missing; //! misplaced-specifier
constexpr int reads = n; //! initializer-not-constant
constexpr unsigned char narrow = 256; //! inexact-constexpr overflow
constexpr float rounded = 0.1; //! inexact-constexpr
auto lacks_value; //! inference-needs-value
_BitInt(129) wide; //! invalid-bit-int
struct s { int a; };
struct s { int a; };
struct s { long a; }; //! redefinition
void takes_nothing();
void f(void) {
    takes_nothing(1); //! too-many-arguments
    n = nullptr; //! incompatible-types
    (long)nullptr; //! invalid-cast
}
