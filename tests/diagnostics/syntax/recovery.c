struct point { int x, y; };
int first(int n) {
    if (n) {
        n = n + ; //! syntax
    } else {
        n = (1 + 2; //! syntax
    }
    return missing; //! undeclared
}
point origin; //! unknown-type
int second(void) {
    int values[] = {1, 2,, 3}; //! syntax
    return 0 //! syntax
}
int third(void) { return other; } //! undeclared
