// Beside an `int *`, a null pointer constant gives `?:` that type, and any other `void *` gives its own (C17 6.5.15p6).
#define IS_NULL_CONSTANT(pointer) _Generic(1 ? (pointer) : (int *)8, int *: 1, void *: 0)
#define IS_CONSTANT(x) IS_NULL_CONSTANT((void *)((long)(x) * 0))

int v;
_Static_assert(IS_NULL_CONSTANT((void *)0) && IS_NULL_CONSTANT(((void *)(1 - 1))), "");
_Static_assert(IS_CONSTANT(0 && 1) && IS_CONSTANT(1 ? 2 : 3) && IS_CONSTANT(sizeof(0 && v)), "");
_Static_assert(IS_CONSTANT(0 && 1 / 0) && IS_CONSTANT(IS_CONSTANT(0 && v)), "");
_Static_assert(!IS_NULL_CONSTANT((void *)(0 && v)) && !IS_NULL_CONSTANT((void *)(char *)0), "");
_Static_assert(!IS_CONSTANT(v) && !IS_CONSTANT(1 || v) && !IS_CONSTANT(1 ? 2 : v) && !IS_CONSTANT(-!(0 && v) < 3), "");

int main(void) {
    static int folded = 1 || v;
    return !folded;
}
