/* Diagnostics (C17 7.2). Each inclusion reads NDEBUG anew, so there is no guard. */
#include <features.h>

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
void __assert_fail(const char *, const char *, unsigned, const char *) __MCC_NORETURN;
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __extension__ __func__))
#endif

#if __STDC_VERSION__ >= 201112L && __STDC_VERSION__ <= 201710L
#undef static_assert
#define static_assert _Static_assert
#endif
