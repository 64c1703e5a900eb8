struct body { long mass, place[6]; };

// records: 1 signed_less i64, 0 signed_less i32
long records(struct body *bodies, int n) { long sum = 0; for (int i = 0; i < n; i++) sum += bodies[i].mass; return sum; }
