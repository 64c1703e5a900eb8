// flags:
// flags: -O2
// flags: -fPIC
// A `weakref` or an `asm` label reaches a `static` of the same file.
static int weak_object __attribute__((weakref("object")));
static int weak_function(void) __attribute__((weakref("function")));
extern int labelled asm("object");
extern int inner asm("counter");

int main(void) {
    static int counter asm("counter") = 4;
    if (inner != counter) return 1;
    weak_object += 3, labelled *= 2;
    return !weak_function || weak_function() != 8;
}

static int object = 1;
static inline int function(void) { return *(volatile int *)&object; }
