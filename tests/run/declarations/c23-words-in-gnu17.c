// C23's keywords work in the default dialect, and stay free for programs that define them.
#include <stdio.h>

static_assert(alignof(long) == 8, "alignment");
constexpr int four = 4;
static bool negate(bool value) { return !value; }
struct { int bool, alignas; } members = {1, 2};

static int own(void) {
    typedef int bool;
    enum { false = 5, true };
    int constexpr = 1, *nullptr = &constexpr;
    bool sum = false + true + *nullptr;
    return sum + sizeof(bool);
}

int main(void) {
    alignas(16) char array[four];
    bool flag = (bool)2;
    printf("%d %d %d %zu %d\n", negate(false), flag == true, own(), sizeof array, members.bool * members.alignas + (nullptr == 0));
}
