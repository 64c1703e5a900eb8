int n;
struct incomplete;
void f(void) {
    n = missing; //! undeclared
    n = missing + 1;
    n = _Generic(n, int: 1, signed: 2); //! duplicate-association
    n = _Generic(n, default: 1, default: 2); //! duplicate-association
    n = _Generic(n, long: 1); //! no-association
    n = _Generic(n, struct incomplete: 1, default: 2); //! invalid-association
    n = _Generic(n, int(*)[n]: 1, default: 2); //! invalid-association
}
