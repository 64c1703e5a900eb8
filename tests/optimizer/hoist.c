// invariant: mul before store
void invariant(int *p, int a, int b) { do *p++ = 1, *p++ = a * b; while (*p); }

static int limit;
void set_limit(int n) { limit = n; }
// private_load: load before store
void private_load(int *p, int n) { do *p++ = 1, *p++ = limit; while (--n); }

// constant: 1 copy i64 81985529216486895
void constant(long *p) { while (*p) *p++ *= 0x123456789abcdef; }
