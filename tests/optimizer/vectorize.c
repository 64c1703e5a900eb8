// fill: 1 store i8x16
void fill(char *bytes, long n) { while (n--) *bytes++ = 7; }

// scale: 1 mul f64x2, 1 sub i64
void scale(double *to, double *from, int n, double factor) { for (int i = 0; i < n; i++) to[i] = factor * from[i]; }

int left[100], right[100];

// apart: 1 add i32x4, 0 sub i64
void apart(void) { for (int i = 0; i < 100; i++) left[i] += right[i]; }

// recurrence: 0 i32x4, 0 signed_less i32
void recurrence(int *numbers, int n) { for (int i = 0; i < n; i++) numbers[i + 1] = numbers[i] + 1; }
