enum side { LEFT, RIGHT };

int before(int ignored) { int never; return 0; }

#pragma GCC diagnostic push
#pragma GCC diagnostic warning "-Wunused-variable"
#pragma GCC diagnostic warning "-Wvla"
#pragma GCC diagnostic error "-Wsign-compare"
#pragma GCC diagnostic warning "-Wswitch-enum"
#pragma GCC diagnostic warning "-Wswitch-default"
int within(int i, unsigned u, enum side side) {
    int never;                            //! unused-variable
    int row[i];                           //! vla
    switch (side) { case LEFT: default:; } //! switch-enum
    switch (i) { case 0:; }               //! switch-default
    return i < u + sizeof row;            //! sign-compare
}
#pragma GCC diagnostic pop

int after(int i, unsigned u) { int never; return i < u; }
