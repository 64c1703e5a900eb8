// Each `//> command` runs in gdb when its line is reached, and must print the text after ` ==> `.
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct node {
    struct node *next;
    uint16_t weight;
    unsigned ready : 1;
    int level : 5;
    union {
        float real;
        char text[4];
    };
} Node;
typedef const Node *Cursor;
enum colour { RED, GREEN = 5, BLUE = -2 };
enum { ONLY_A_CONSTANT = 77 };
struct large {
    long words[5];
};
struct late *opaque;
struct late {
    int value;
} completed = {9};
typedef int Lanes __attribute__((vector_size(16)));

int total = 12;
static const double table[2][2] = {{1, 2}, {3, 4.5}};
_Thread_local long per_thread = 3;
int (*callback)(const char *, ...);
volatile long sink;

// Overwrites every register that a callee may.
static long scramble(long seed) {
    __asm__ volatile(".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12\nmov x\\n, #-1\n.endr\n"
                     ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27\nmovi d\\n, #0\n.endr" ::
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "v0", "v1",
                           "v2", "v3", "v4", "v5", "v6", "v7", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23",
                           "v24", "v25", "v26", "v27");
    sink = seed; //> up ==> scalars (small=-3 '\375', wide=1099511627776, real=1.5, quad=2.25)
    //> info locals ==> never_read = 41
    //> print copy ==> 1099511627776
    //> print half ==> 0.75
    //> print huge ==> 1267650600228229401496703205376
    //> print turn ==> 1 + 2i
    //> print lanes ==> {1, 2, 3, 4}
    //> print flag ==> true
    return seed + 1;
}

static long scalars(signed char small, long wide, float real, long double quad) {
    int never_read = 41;
    long copy = wide;
    double half = real / 2;
    __int128 huge = (__int128)wide << 60;
    _Complex double turn = __builtin_complex(1.0, 2.0);
    Lanes lanes = {1, 2, 3, 4};
    _Bool flag = 1;
    never_read = never_read + 0;
    return scramble(small + copy);
} //> print wide ==> 1099511627776

static int leaf(int first, int second) {
    int sum = first + second; //> info args ==> first = 20
    //> set variable second = 30 ==>
    int twice = 2 * sum;
    return twice; //> print first + sum ==> 70
    //> finish ==> Value returned is $
    //> print $ ==> 100
}

static void aggregates(Node by_value, struct large by_copy, int a, int b, int c, int d, int e, int on_stack) {
    Cursor cursor = &by_value;
    enum colour colour = BLUE;
    char unused[3] = "ab";
    sink = a + b + c + d + e; //> print *cursor ==> weight = 300, ready = 1, level = -7, {real = 2,
    //> whatis cursor ==> type = Cursor
    //> whatis *cursor ==> type = const Node
    //> whatis cursor->weight ==> type = uint16_t
    //> print by_copy ==> {words = {1, 2, 3, 4, 5}}
    //> print on_stack ==> 88
    //> print colour ==> BLUE
    //> print unused ==> "ab"
}

static void lengths(int rows, int columns, short given[rows][columns]) {
    long grid[rows][columns];
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            grid[row][column] = 10 * row + column;
    rows = columns = 0;
    sink = grid[1][2]; //> print grid ==> {{0, 1, 2}, {10, 11, 12}}
    //> print sizeof grid ==> 48
    //> print *given ==> {1, 2, 3}
}

static void scopes(void) {
    int name = 1;
    {
        static int name = 2;
        sink = name; //> print name ==> 2
    }
    for (int round_number = 0;; round_number++) {
        long name = 30 + round_number;
        if (round_number == 3)
            break; //> print name ==> 33
    }
again:
    sink = name; //> print name ==> 1
    //> print round_number ==> No symbol "round_number" in current context
    //> info line scopes:again ==> Line 109 of "values.c" is at address
}

static inline __attribute__((always_inline)) int squared(int base) {
    int result = base * base;
    sink = result; //> backtrace ==> squared (base=7) at values.c:
    //> print result ==> 49
    //> up ==> variadic (count=1) at values.c:
    //> print list.__gr_offs ==> -48
    return result;
}

static int variadic(int count, ...) {
    va_list list;
    va_start(list, count);
    int result = squared(va_arg(list, int));
    va_end(list);
    return result;
}

int main(void) {
    opaque = &completed;
    per_thread += ONLY_A_CONSTANT + table[total & 1][1];
    scalars(-3, 1L << 40, 1.5f, 2.25L); //> print total ==> 12
    //> print table ==> {{1, 2}, {3, 4.5}}
    //> print *opaque ==> {value = 9}
    //> whatis callback ==> type = int (*)(const char *, ...)
    //> whatis per_thread ==> type = long
    //> print (int)ONLY_A_CONSTANT ==> 77
    //> ptype leaf ==> type = int (int, int)
    if (leaf(20, 2) != 100)
        abort();
    aggregates((Node){0, 300, 1, -7, {2}}, (struct large){{1, 2, 3, 4, 5}}, 1, 2, 3, 4, 5, 88);
    lengths(2, 3, (short[2][3]){{1, 2, 3}, {4, 5, 6}});
    scopes();
    return variadic(1, 7) - 49;
}
