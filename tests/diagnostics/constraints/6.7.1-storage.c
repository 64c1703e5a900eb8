static extern int a; //! two-storage-classes
typedef static int b; //! two-storage-classes
typedef _Thread_local int c; //! misplaced-specifier
_Thread_local void d(void); //! misplaced-specifier
extern int e;
extern _Thread_local int e; //! conflicting-thread-storage
int g;
static int g; //! conflicting-linkage
static int h;
int h; //! conflicting-linkage
void f(void) {
    _Thread_local int automatic; //! misplaced-specifier
    static void inner(void); //! misplaced-specifier
}
