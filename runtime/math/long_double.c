/* The functions of generic/ for long double. */
#define REAL long double
#define BITS uint128
#define NAME(name) name##l
#define LIMIT(name) LDBL_##name
#define BUILTIN(name) name##l

#include "generic/format.h"

#include "generic/complex.h"
#include "generic/exact.h"
#include "generic/remainder.h"
#include "generic/roots.h"
