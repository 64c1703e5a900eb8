restrict int a; //! invalid-restrict
void (*restrict b)(void); //! invalid-restrict
typedef int array[2], function(void);
_Atomic array c; //! invalid-atomic
_Atomic function d; //! invalid-atomic
