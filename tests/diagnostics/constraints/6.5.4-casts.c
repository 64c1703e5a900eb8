struct s { int a; } s;
int *p;
void nothing(void);
void f(void) {
    (int)s; //! invalid-cast
    (struct s)1; //! invalid-cast
    (int[2])p; //! invalid-cast
    (double)p; //! invalid-cast
    (int *)1.0; //! invalid-cast
    (int)nothing(); //! invalid-cast
    (static int)1; //! misplaced-specifier
}
