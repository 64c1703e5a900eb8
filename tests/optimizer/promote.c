// straight: 0 set
int straight(int a) { int b = a + 1; int c = b * a; b = c - 2; return b ^ c; }

// unchanged_in_loop: 0 mul
int unchanged_in_loop(int n, int (*step)(void)) {
    int factor, sum = 0;
    factor = 1;
    while (n--) sum += step() * factor;
    return sum;
}
