// flags: --sysroot
// An aggregate that ends at the last byte before an inaccessible page can be passed, returned and assigned a result.
#include <sys/mman.h>

enum { PAGE = 65536 };
#define SIZES(X) X(1) X(3) X(5) X(6) X(7) X(9) X(11) X(12) X(13) X(15) X(17)
#define DEFINE(N) \
    struct s##N { char b[N]; }; \
    struct s##N fetch##N(struct s##N *p) { return *p; } \
    struct s##N bump##N(struct s##N v) { v.b[N - 1]++; return v; }
SIZES(DEFINE)

#define CHECK(N) { \
    struct s##N *last = (struct s##N *)end - 1; \
    end[-1] = N; \
    *last = bump##N(*last); \
    if (fetch##N(last).b[N - 1] != N + 1) return N; }

int main(void) {
    char *end = (char *)mmap(0, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
    if (mprotect(end, PAGE, PROT_NONE)) return 100;
    SIZES(CHECK)
    return 0;
}
