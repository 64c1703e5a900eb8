/* The functions of generic/ for float. */
#define REAL float
#define BITS unsigned
#define NAME(name) name##f
#define LIMIT(name) FLT_##name
#define BUILTIN(name) __builtin_##name##f

#include "generic/format.h"

#include "generic/complex.h"
#include "generic/exact.h"
#include "generic/hardware.h"
#include "generic/remainder.h"
#include "generic/roots.h"
