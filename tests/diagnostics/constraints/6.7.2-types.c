int char a; //! two-types
long long long b; //! repeated-specifier
signed unsigned c; //! invalid-specifiers
short long d; //! invalid-specifiers
unsigned float e; //! invalid-specifiers
long char f; //! invalid-specifiers
_Complex void *g; //! invalid-specifiers
static h; //! implicit-int
_Atomic(int[2]) i; //! invalid-atomic
_Atomic(const int) j; //! invalid-atomic
_Atomic(void(void)) *k; //! invalid-atomic
