struct s { int a; };
struct s { int a; }; //! redefinition
union s *u; //! wrong-tag
struct nested { struct nested { int a; } b; }; //! redefinition
enum e { A };
enum e { B }; //! redefinition
enum big { NEGATIVE = -1, LARGEST = 0xffffffffffffffff }; //! enumerator-out-of-range
enum small : unsigned char { FITS = 255, TOO_BIG }; //! enumerator-out-of-range
enum real : float { C }; //! invalid-enum-base
enum twice : int;
enum twice : long; //! conflicting-enum-base
