struct s { int a; const int c; } s, *p;
struct incomplete *q, make(void);
int n, array[2], two(int, int), (*pointer)(void);
const int fixed = 1;
void nothing(void), any(int, ...);
void f(void) {
    n[0]; //! not-an-array
    array[1.0]; //! subscript-not-integer
    q[1]; //! incomplete-arithmetic
    pointer[1]; //! not-an-array
    n(); //! not-a-function
    make(); //! incomplete-result
    two(1); //! too-few-arguments
    two(1, 2, 3); //! too-many-arguments
    two(s, 1); //! incompatible-types
    any(1, nothing()); //! incomplete-value
    unknown(); //! implicit-function-declaration
    n.a; //! not-a-record
    p.a; //! not-a-record
    s.b; //! no-member
    s->a; //! not-a-pointer
    q->a; //! incomplete-record
    fixed++; //! const-assigned
    s.c--; //! const-assigned
    (n + 1)++; //! not-assignable
    array++; //! array-assigned
    q++; //! incomplete-arithmetic
    (int[n]){0}; //! invalid-compound-literal
    (struct incomplete){0}; //! invalid-compound-literal
}
int *at_file_scope = (int[]){n}; //! initializer-not-constant
