// flags: -std=c17 -pedantic
// GNU C gives these a meaning, so they are diagnosed only on request.
struct empty {}; //! pedantic
struct flexible { int a, rest[]; } array[2]; //! pedantic
int zero[0]; //! pedantic
enum later *forward; //! pedantic
enum { WIDE = 1l << 40 }; //! pedantic
__extension__ int marked[0];
void nothing(void);
void f(void *p, int n, int) { //! pedantic
    p = p + 1; //! pedantic
    n = sizeof(void); //! pedantic
    n = sizeof f; //! pedantic
    n = p > 0; //! pedantic
    n ? 1 : nothing(); //! pedantic
    p = nothing; //! pedantic
    return nothing(); //! pedantic
}
