inline int a; //! misplaced-specifier
_Noreturn int b; //! misplaced-specifier
typedef inline void c(void); //! misplaced-specifier
inline int main(void); //! main
static int internal;
inline int reads(void) { return internal; } //! static-in-inline
inline int counts(void) { static int count; return count++; } //! static-in-inline
static inline int fine(void) { static int count; return count++ + internal; }
inline int also_external(void) { return internal; }
extern int also_external(void);
