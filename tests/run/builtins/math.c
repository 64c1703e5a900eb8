// Classification and the math functions that are instructions.
#include <errno.h>
#include "../show.h"

/* The samples before the signalling NaN. */
#define QUIET (COUNT(samples) - 1)
#define CLASSIFY(T, suffix, least) { \
        const volatile T samples[] = { \
            0, -0.0, 1, -2.5, least, least / 2, -least / 1024, __builtin_inf##suffix(), -__builtin_huge_val##suffix(), \
            __builtin_nan##suffix(""), -__builtin_nan##suffix("1"), __builtin_nans##suffix("") \
        }; \
        MIX_OBJECT(samples); \
        for (int i = 0; i < COUNT(samples); i++) { \
            T x = samples[i]; \
            mix(!__builtin_isnan(x)), mix(!__builtin_isinf(x)), mix(__builtin_isinf_sign(x)), mix(!__builtin_isfinite(x)); \
            mix(!__builtin_isnormal(x)), mix(!__builtin_signbit(x)), mix(__builtin_fpclassify(1, 2, 3, 4, 5, x)); \
            for (int j = 0; j < QUIET && i < QUIET; j++) { \
                T y = samples[j], signed_like = __builtin_copysign##suffix(x, y), magnitude = __builtin_fabs##suffix(y); \
                mix(__builtin_isgreater(x, y)), mix(__builtin_isgreaterequal(x, y)), mix(__builtin_isless(x, y)); \
                mix(__builtin_islessequal(x, y)), mix(__builtin_islessgreater(x, y)), mix(__builtin_isunordered(x, y)); \
                MIX_OBJECT(signed_like), MIX_OBJECT(magnitude); \
            } \
        } \
        show_digest(#T); \
    }

#define BOTH(name, ...) printf(" %g %g", __builtin_##name(__VA_ARGS__), __builtin_##name##f(__VA_ARGS__))

static const double folded[] = {
    __builtin_fabs(-2), __builtin_copysign(3, -0.0), __builtin_isnan(__builtin_nan("")), __builtin_isinf_sign(-__builtin_inf()),
    __builtin_fpclassify(1, 2, 3, 4, 5, 1e-310), __builtin_isless(1, 2.0), !__builtin_signbit(-1.0), __builtin_floor(-1.5),
};

int main(void) {
    CLASSIFY(float, f, __FLT_MIN__) CLASSIFY(double, , __DBL_MIN__) CLASSIFY(long double, l, __LDBL_MIN__)
    CLASSIFY(_Float16, f16, (_Float16)0x1p-14)
    for (volatile double x = -2.5; x < 3; x += 1.25) {
        BOTH(floor, x), BOTH(ceil, x), BOTH(trunc, x), BOTH(round, x), BOTH(rint, x), BOTH(nearbyint, x);
        BOTH(fmin, x, 1), BOTH(fmax, x, __builtin_nan("")), BOTH(sqrt, x * x), BOTH(fmod, x, 2), BOTH(powi, x, 3);
        puts("");
    }
    volatile double near_one = 1 + 0x1p-30, negative = -1;
    SHOW_REAL(__builtin_fma(near_one, near_one, -1));
    errno = 0;
    SHOW(__builtin_isnan(__builtin_sqrt(negative)) && errno == EDOM);
    _Complex double z = __builtin_complex(near_one, negative);
    SHOW_REAL(__builtin_creal(z) + __builtin_cimag(__builtin_conj(z)));
    for (int i = 0; i < COUNT(folded); i++) SHOW_REAL(folded[i]);
}
