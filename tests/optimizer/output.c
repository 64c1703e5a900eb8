int next(int), with_pointer(int *);
void usual(void), unusual(void);

// sibling: 1 tail
int sibling(int n) { return next(n + 1); }

// only_without_frame: 0 tail, 0 set
int only_without_frame(void) { int one = 1, local = one; return with_pointer(&local); }

// sunk: branch before mul
int sunk(int a, int b) { int product = a * b; if (a == 5) return next(product); return 0; }

// laid_out: @usual before @unusual
void laid_out(int n) { if (__builtin_expect(n, 0)) unusual(); usual(); usual(); }

// paired: +8] before mul
long paired(long *p, long n) { long first = p[0] * n; return first ^ p[1]; }

// carried: 1 add_pair, 0 compare
__int128 carried(__int128 a, __int128 b) { return a + b; }

// stepped: add i64 before -2]
int stepped(unsigned char *pixel, int n) { int sum = 0; do sum += pixel[0] * pixel[1] * pixel[2], pixel += 3; while (--n); return sum; }
