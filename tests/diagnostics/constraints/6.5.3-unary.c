struct s { int bits : 3; } s;
struct incomplete;
int n, *p;
void f(void) {
    register int r = 0;
    ++1; //! not-assignable
    --s; //! invalid-operands
    &1; //! address-of-value
    &(n + 1); //! address-of-value
    &s.bits; //! address-of-bit-field
    &r; //! address-of-register
    *n; //! not-a-pointer
    +p; //! invalid-operand
    -p; //! invalid-operand
    ~1.0; //! invalid-operand
    !s; //! invalid-operand
    sizeof(struct incomplete); //! measured-incomplete
    sizeof s.bits; //! measured-bit-field
    _Alignof(struct incomplete); //! measured-incomplete
}
