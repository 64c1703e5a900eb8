/* The functions of generic/ for double. */
#define REAL double
#define BITS unsigned long
#define NAME(name) name
#define LIMIT(name) DBL_##name
#define BUILTIN(name) __builtin_##name

#include "generic/format.h"

#include "generic/complex.h"
#include "generic/exact.h"
#include "generic/hardware.h"
#include "generic/remainder.h"
#include "generic/roots.h"
