auto int a; //! misplaced-auto
register int b; //! misplaced-specifier
int c = 1;
int c = 2; //! redefinition
void d(void) {}
void d(void) {} //! redefinition
static void never(void); //! undefined-internal
void uses(void) { never(); }
typedef void F(void);
F e {} //! not-a-function-definition
struct incomplete g(void) { for (;;); } //! incomplete-result
register void h(void) {} //! misplaced-specifier
void i(x) int x, y; {} //! not-a-parameter
void j(x) {} //! implicit-int
void k(x) static int x; {} //! misplaced-specifier
void l(int x) int x; {} //! syntax syntax
void m(long);
void m(x) int x; {} //! definition-differs-from-prototype
int none() { return 0; }
int none(int); //! conflicting-types
struct never_completed n; //! incomplete-object
