// flags: -std=c17 -pedantic
// GNU C gives these a meaning, so they are diagnosed only on request.
struct empty {}; //! pedantic
struct flexible { int a, rest[]; } array[2]; //! pedantic
int zero[0]; //! pedantic
enum later *forward; //! pedantic
enum { WIDE = 1l << 40 }; //! pedantic
__extension__ int marked[0];
static int tentative[]; //! pedantic
extern void nowhere;
; //! pedantic
_Static_assert(1); //! pedantic
#define FIRST(x, ...) x
int first = FIRST(1); //! pedantic
#if 0, 1 //! pedantic
#endif
void nothing(void);
void f(void *p, int n, int) { //! pedantic
    p = p + 1; //! pedantic
    n = sizeof(void); //! pedantic
    n = sizeof f; //! pedantic
    n = p > 0; //! pedantic
    n ? 1 : nothing(); //! pedantic
    p = nothing; //! pedantic
    n = p == nothing; //! pedantic
    n = nothing < nothing; //! pedantic
    n = nothing == (void *)0;
    unsigned char *bytes = (char *)p; //! pointer-sign
    _Complex double z = 0;
    z++; //! pedantic
    z = ~z; //! pedantic
    _Complex int integer; //! pedantic
    struct pair { int a, b; } pair = {}; //! pedantic
    pair = (struct pair)pair; //! pedantic
    p = &nowhere; //! pedantic
    { before_brace: } //! pedantic
    before_declaration: int late; //! pedantic
    return nothing(); //! pedantic
}
