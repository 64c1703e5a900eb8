// The functions whose results are exact or correctly rounded, in every type and rounding mode, with errno.
#define _GNU_SOURCE
#include <errno.h>
#include <math.h>

#ifndef ROUNDS
#define ROUNDS 400
#endif
#include "../helpers/digest.h"

#define CALL(Real, name, suffix, ...)                                                                       \
    DIGEST(#name #suffix, RANDOM(Real), RANDOM(Real),                                                       \
           ({ errno = 0; __auto_type value = (name##suffix)(__VA_ARGS__); MIX(errno); value; }),            \
           FE_DIVBYZERO | FE_OVERFLOW)

#define EVERY_TYPE(name, ...)          \
    CALL(float, name, f, __VA_ARGS__); \
    CALL(double, name, , __VA_ARGS__); \
    CALL(long double, name, l, __VA_ARGS__)

/* For the functions with a second result. */
#define WITH_PARTS(Real, suffix)                                                                            \
    DIGEST("frexp" #suffix, RANDOM(Real), 0, ({ int e; Real f = frexp##suffix(x, &e); MIX(e); f; }), 0);    \
    DIGEST("modf" #suffix, RANDOM(Real), 0, ({ Real w, f = modf##suffix(x, &w); MIX(w == w ? w : 0); f; }), 0); \
    DIGEST("remquo" #suffix, RANDOM(Real), RANDOM(Real),                                                    \
           ({ int q; Real r = remquo##suffix(x, y, &q); MIX(r == r ? q % 8 : 0); r; }), 0)

static void rounding(void)
{
    EVERY_TYPE(floor, x);
    EVERY_TYPE(ceil, x);
    EVERY_TYPE(trunc, x);
    EVERY_TYPE(round, x);
    EVERY_TYPE(roundeven, x);
    EVERY_TYPE(rint, x);
    EVERY_TYPE(nearbyint, x);
    EVERY_TYPE(lrint, x > -1e18 && x < 1e18 ? x : 0);
    EVERY_TYPE(llround, x > -1e18 && x < 1e18 ? x : 0);
}

static void parts(void)
{
    EVERY_TYPE(fabs, x);
    EVERY_TYPE(copysign, x, y);
    EVERY_TYPE(ilogb, x);
    EVERY_TYPE(logb, x);
    EVERY_TYPE(ldexp, x, trial % 301 - 150);
    EVERY_TYPE(nextafter, x, y);
    EVERY_TYPE(nexttoward, x, y);
    EVERY_TYPE(nextdown, x);
    WITH_PARTS(float, f);
    WITH_PARTS(double, );
    WITH_PARTS(long double, l);
}

static void arithmetic(void)
{
    EVERY_TYPE(fmod, x, y);
    EVERY_TYPE(remainder, x, y);
    EVERY_TYPE(fdim, x, y);
    EVERY_TYPE(fmin, x ? x : 1, y);
    EVERY_TYPE(fmax, x ? x : 1, y);
    EVERY_TYPE(sqrt, x);
    EVERY_TYPE(fma, x, y, trial % 3 ? RANDOM(__typeof__(x + 0)) : -(x * y));
}

int main(void)
{
    rounding();
    parts();
    arithmetic();
}
