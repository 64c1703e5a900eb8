// dead_in_loop: 0 mul
void dead_in_loop(int n, int *out) { int product = 1; for (int i = 0; i < n; i++) product *= out[i] = i; }

// volatile_stays: 1 load
void volatile_stays(volatile int *p, int *q) { int unused = *p + *q; (void)unused; }
