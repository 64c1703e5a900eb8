// __builtin_tgmath picks a function by its arguments' types.
#include "../show.h"

#define DEFINE(name, T) static T name(T x, T y, int extra) { puts(#T); return x; }
DEFINE(f, float) DEFINE(d, double) DEFINE(l, long double)
DEFINE(cf, _Complex float) DEFINE(cd, _Complex double) DEFINE(cl, _Complex long double)
#define ANY(x, y) __builtin_tgmath(f, d, l, cf, cd, cl, x, y, 0)
#define ONLY_COMPLEX(x, y) __builtin_tgmath(cf, cd, cl, x, y, 0)

static float narrow(double x) { puts("from double"); return x; }
static float narrow_long(long double x) { puts("from long double"); return x; }

int main(void) {
    ANY(1.f, 1.f), ANY(1.f, 1), ANY(1, 1), ANY(1.L, 1.f), ANY(1.if, 1.f), ANY(1.if, 1), ANY(1.f, 1.iL);
    ONLY_COMPLEX(1.f, 1.f), ONLY_COMPLEX(1, 1.f);
    __builtin_tgmath(narrow, narrow_long, 1.f), __builtin_tgmath(narrow, narrow_long, 1.L);
    SHOW(sizeof ANY(1.f, 1.if));
}
