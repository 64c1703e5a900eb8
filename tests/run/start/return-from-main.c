// Reaching the end of `main` returns zero (C17 5.1.2.2.3), whatever the last call left behind.
__attribute__((noinline)) static int seven(void) {
    static volatile int value = 7;
    return value;
}

int main(void) {
    seven();
}
