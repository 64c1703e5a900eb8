// Where no repair is plain, the statement is skipped, and what it may have declared is not missed.
int puts(const char *);
typedef struct shape { int sides +; } shape;        //! syntax
struct shape square;
enum side { LEFT, switch };                         //! syntax
enum side side = LEFT;

int use(shape *given) {
    int a = 1 +, b;                                 //! syntax
    puts(“curly”);                                  //! stray-character
    puts("open);                                    //! unterminated-literal
    for (a = ; a < 2; a++) { b = a; }               //! syntax
    if (a >) b = 1; else b = 2;                     //! syntax
    int while = 2;                                  //! syntax
    return a + b + c;                               //! undeclared
}
