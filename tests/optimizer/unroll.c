// counted: 0 branch, 4 load
int counted(const int *p) { int sum = 0; for (int i = 0; i < 4; i++) sum += p[i]; return sum; }

// array_vanishes: 0 load, 0 store
int array_vanishes(int n) {
    int powers[4] = {1};
    for (int i = 1; i < 4; i++) powers[i] = powers[i - 1] * n;
    return powers[3];
}
