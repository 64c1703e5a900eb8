extern double table[1024];
// polynomial: 1 copy i64
double polynomial(double x) { return ((table[700] * x + table[701]) * x + table[702]) * x + table[703]; }
