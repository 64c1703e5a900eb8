void opaque(void);

// folded: 0 branch, 1 return 7
int folded(void) { int a = 2, b = ++a + 4; if (b > a) return b; opaque(); return 0; }

// numbered: 1 mul
int numbered(int a, int b) { return (a * b) ^ (b * a + 1); }

// extended_once: 1 extend
int extended_once(int n) { unsigned char a; unsigned short b; a = n; a >>= 1; b = a; b >>= 1; return b; }

// implied: 1 branch, 0 call
int implied(int n) { if (n > 10) { if (n < 5) opaque(); return n * n * n * n * n * n; } return n; }

// forwarded: 0 load
int forwarded(int *p, int n) { p[0] = n; p[1] = 2; return p[0] + p[1]; }

// no_types_assumed: 1 load, 0 set
int no_types_assumed(int *p, float *q) { int one = 0; *p = ++one; *q = 2; return *p; }

static const short table[] = {5, -6, 7};
// from_constants: 0 load, 1 return -6
int from_constants(void) { int index = 0; return table[++index]; }

// rotated: 1 rotate_right, 0 shift
unsigned rotated(unsigned value, int count) { return value << (count & 31) | value >> (-count & 31); }

// one_division: 1 div, 0 rem
unsigned one_division(unsigned a, unsigned b) { return a % b ^ a / b; }

// carried: 2 load
int carried(const char *text) { int sum = 0; while (*text) sum += *text++; return sum; }

void impossible(void);

// exclusive: 0 call
void exclusive(float x, float y) { if (x < y && y < x || __builtin_fabsf(x) < 0) impossible(); }

// both: 1 and, 0 branch
int both(int a, int b, int c) { return a < b && b < c; }

// following: 0 add i32, 1 sign_extend
int following(int *numbers, int i) { int next = i + 1; return numbers[i] ^ numbers[next]; }
