struct a { struct a itself; }; //! incomplete-member
struct b { void function(void); }; //! incomplete-member
struct c { int first[], last; }; //! misplaced-flexible-array
struct d { int alone[]; }; //! misplaced-flexible-array
union e { int a, last[]; }; //! misplaced-flexible-array
struct f { int a : 33; }; //! invalid-width
struct g { int a : -1; }; //! invalid-width
struct h { _Bool a : 2; }; //! invalid-width
struct i { int a : 0; }; //! named-zero-width
struct j { float a : 1; }; //! invalid-bit-field-type
struct k { _Atomic int a : 1; }; //! invalid-bit-field-type
struct l { int a : 1.0; }; //! integer-constant-required
struct m { int a; struct { int a; }; }; //! duplicate-member
struct n { int a; long; }; //! empty-declaration
struct o { static int a; }; //! misplaced-specifier
