/* The float functions that are simply computed in double. */
#include "internal.h"

#define IN_DOUBLE(name)      \
    float name##f(float x) { \
        return name(x);      \
    }

/* For those whose result can leave float's range. */
#define IN_DOUBLE_CHECKED(name)       \
    float name##f(float x) {          \
        return __mcc_narrow(name(x)); \
    }

IN_DOUBLE(tan)
IN_DOUBLE(tanh)
IN_DOUBLE(asinh)
IN_DOUBLE(atanh)
IN_DOUBLE(log1p)
IN_DOUBLE(erf)
IN_DOUBLE_CHECKED(sinh)
IN_DOUBLE_CHECKED(cosh)
IN_DOUBLE_CHECKED(expm1)
IN_DOUBLE_CHECKED(erfc)
IN_DOUBLE_CHECKED(lgamma)
IN_DOUBLE_CHECKED(tgamma)
