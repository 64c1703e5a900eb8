struct body { long mass, place[6]; };

// records: 1 not_equal i32, 0 signed_less i32, 0 mul
long records(struct body *bodies, int n) { long sum = 0; for (int i = 0; i < n; i++) sum += bodies[i].mass; return sum; }

// every_other: 1 signed_less i64, 0 signed_less i32
long every_other(long *numbers, int n) { long sum = 0; for (int i = 0; i < n; i += 2) sum += numbers[i]; return sum; }

// column: 0 mul i32
int column(int *matrix, int n) { int sum = 0; for (int row = 0; row < n; row++) sum += matrix[row * n]; return sum; }

// by_size: 0 unsigned_less
long by_size(long *numbers, unsigned long n) { long sum = 0; for (unsigned long i = 0; i < n; i++) sum += numbers[i]; return sum; }

// shifted: 0 sub i32
void shifted(int *best, int n, int weight) { for (int i = n; i >= weight; i--) if (best[i - weight] > best[i]) best[i] = i; }
