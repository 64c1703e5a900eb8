int first(int n) {
    if (n) {
        return 1;
    return 0;
}

int second(void) {                        //! syntax
    return first(missing);                //! undeclared
}

int third(void) { return second(); }
