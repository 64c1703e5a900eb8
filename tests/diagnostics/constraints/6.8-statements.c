struct s { int a; } s;
void release(int *);
int f(int n) {
    case 1: ; //! misplaced-case
    default: ; //! misplaced-case
    twice: ;
    twice: ; //! duplicate-label
    if (s) {} //! scalar-required
    while (s) {} //! scalar-required
    do {} while (s); //! scalar-required
    for (; s;) {} //! scalar-required
    for (static int i;;) {} //! misplaced-specifier
    for (typedef int t;;) {} //! misplaced-specifier
    switch (1.0) {} //! switch-not-integer
    switch (n) {
    case n: ; //! integer-constant-required
    case 1: ;
    case 2 - 1: ; //! duplicate-case
    case 5 ... 9: ;
    case 7: ; //! duplicate-case
    default: ;
    default: ; //! duplicate-default
        continue; //! misplaced-continue
        int variable[n];
    case 3: ; //! jump-into-scope
    }
    goto nowhere; //! undefined-label
    goto past_array; //! jump-into-scope
    { int variable[n]; past_array: ; }
    goto past_typedef; //! jump-into-scope
    { typedef int V[n]; past_typedef: ; }
    goto past_cleanup; //! jump-into-scope
    { int guarded __attribute__((cleanup(release))); past_cleanup: ; }
    goto inside; //! jump-into-expression
    n = ({ inside: 1; });
    break; //! misplaced-break
    continue; //! misplaced-continue
    return s; //! incompatible-types
    return; //! return-mismatch
}
void g(void) { return 1; } //! return-mismatch
