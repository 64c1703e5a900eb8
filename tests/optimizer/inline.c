void sink(int);

static int twice(int n) { return 2 * n; }
// small: 0 call, 1 return 14
int small(void) { return twice(3) + twice(4); }

static void long_one(int n) { sink(n); sink(n + 1); sink(n + 2); sink(n + 3); sink(n + 4); sink(n + 5); sink(n + 6); }
// called_once: 0 @long_one, 7 @sink
void called_once(int n) { long_one(n); }

__attribute__((noinline)) static int refused(int n) { return n; }
__attribute__((weak)) int replaceable(int n) { return n; }
// not_these: 1 @refused, 1 @replaceable, 0 @twice
int not_these(int n) { return refused(n) + replaceable(n) + twice(n); }
