// An inlined function gives back what `alloca` took, also where that is a function and no macro.
void *alloca(unsigned long);

__attribute__((noinline)) static int touch(volatile char *memory) { return *memory = 1; }
static inline int tiny(unsigned long size) { return touch(alloca(size)); }
__attribute__((always_inline)) static inline int forced(unsigned long size) { return touch(alloca(size)); }

int main(void) {
    int count = 0;
    for (int i = 0; i < 100000; i++) count += tiny(1000) + forced(1000);
    return count != 200000;
}
