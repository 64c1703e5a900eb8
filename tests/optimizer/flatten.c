void found(void);

// chosen: 0 branch, 1 select
int chosen(int a, int b) { int larger; if (a > b) larger = a; else larger = b; return larger; }

// range: 1 branch
void range(int c) { if (c < 10) return; if (c > 20) return; found(); }
