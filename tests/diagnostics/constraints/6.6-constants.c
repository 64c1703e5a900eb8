int n, f(void);
const int fixed = 1;
enum { ASSIGNS = (n = 1) }; //! integer-constant-required
enum { CALLS = f() }; //! integer-constant-required
enum { COMMA = (1, 2) }; //! integer-constant-required
enum { READS = fixed }; //! integer-constant-required
enum { FLOATS = 1.0 }; //! integer-constant-required
int increments = n++; //! initializer-not-constant
int overflows = 2147483647 + 1; //! overflow
int negates = -(-2147483647 - 1); //! overflow
int unevaluated = 1 ? 0 : 2147483647 + 1 / 0;
int narrow_address = (int)(long)&n; //! initializer-not-constant
_Thread_local int own;
int *shared = &own; //! initializer-not-constant
