/* atan, atan2, asin and acos are all the angle of a point. The point is mirrored into the first octant and turned
   back by the nearest angle whose tangent is j/64, which leaves a tangent u below 1/128 for a short polynomial. */
#include "internal.h"

/* The angle of (x + x_low, |y| + y_low) with y's sign, for a larger coordinate between 2^-800 and 2^800. */
static double angle(double y, double y_low, double x, double x_low) {
    const struct arctangent_table *table = &__mcc_arctangent_table;
    /* The result is quarters * pi/2 + direction * atan(rise / run). */
    double rise = ABS(y), rise_low = y_low, run = x, run_low = x_low, quarters = 0, direction = 1;
    if (rise > ABS(x)) {
        run = rise;
        run_low = y_low;
        rise = ABS(x);
        rise_low = x < 0 ? -x_low : x_low;
        quarters = 1;
        direction = WITH_SIGN(1, -x);
    } else if (x < 0) {
        run = -x;
        run_low = -x_low;
        quarters = 2;
        direction = -1;
    }

    double steps = NEAREST(rise / run * 64), slope = steps * 0x1p-6;
    double above = FMA(-slope, run, rise), along = FMA(slope, rise, run);
    double along_low = FMA(slope, rise, run - along) + FMA(slope, rise_low, run_low);
    double u = above / along, square = u * u;
    double u_low = (FMA(-u, along, above) + FMA(-u, along_low, FMA(-slope, run_low, rise_low))) / along;

    const double *base = table->angles[(long)steps];
    double whole = FMA(direction, base[0], quarters * table->right_angle[0]), high = FMA(direction, u, whole);
    double tail = FMA(u * square, POLYNOMIAL(table->tail, square), u_low + base[1]);
    double low = FMA(direction, tail, FMA(quarters, table->right_angle[1], FMA(direction, u, whole - high)));
    return WITH_SIGN(high + low, y);
}

double atan(double x) {
    if (exponent_field(x) - FIELD(-27) < 27 + 64)
        return angle(x, 0, 1, 0);
    return isgreater(ABS(x), 1) ? WITH_SIGN(M_PI_2, x) : x + x * 0;
}

/* For coordinates that are zero, tiny, huge or not finite: C17 F.10.1.4. */
static double extreme_atan2(double y, double x) {
    if (isnan(x) || isnan(y))
        return x + y;
    if (isinf(x) || isinf(y))
        return angle(WITH_SIGN(isinf(y) != 0, y), 0, WITH_SIGN(isinf(x) != 0, x), 0);
    if (y == 0)
        return signbit(x) ? WITH_SIGN(M_PI, y) : y;

    double scale = __builtin_fmax(ABS(x), ABS(y)) > 1 ? 0x1p-300 : 0x1p300;
    if (x > 0 && (int)exponent_field(x) - (int)exponent_field(y) > 60) {
        double quotient = y / x;
        return quotient == 0 ? UNDERFLOW(y) : quotient;
    }
    return angle(y * scale, 0, x * scale, 0);
}

double atan2(double y, double x) {
    if (exponent_field(x) - FIELD(-400) < 800 && exponent_field(y) - FIELD(-400) < 800)
        return angle(y, 0, x, 0);
    return extreme_atan2(y, x);
}

/* What sqrt(1 - x^2) exceeds its approximation `root` by. */
INLINE double root_error(double x, double root) {
    double square = x * x, rest = 1 - square;
    return (FMA(-root, root, rest) + FMA(-x, x, square) + (1 - rest - square)) / (root + root);
}

double asin(double x) {
    if (exponent_field(x) >= FIELD(0))
        return ABS(x) == 1 ? WITH_SIGN(M_PI_2, x) : __mcc_domain_error(x);
    if (exponent_field(x) < FIELD(-27))
        return x;
    double root = SQRT(FMA(-x, x, 1));
    return angle(x, 0, root, root_error(x, root));
}

double acos(double x) {
    if (exponent_field(x) >= FIELD(0))
        return x == 1 ? 0 : x == -1 ? M_PI : __mcc_domain_error(x);
    double root = SQRT(FMA(-x, x, 1));
    return angle(root, root_error(x, root), x, 0);
}

/* The same method without low parts, good to 2^-43; for finite coordinates that are not both zero. */
static float float_angle(double y, double x) {
    const struct arctangent_table *table = &__mcc_arctangent_table;
    double rise = __builtin_fmin(ABS(y), ABS(x)), run = __builtin_fmax(ABS(y), ABS(x));
    double tangent = rise / run, steps = NEAREST(tangent * 64), slope = steps * 0x1p-6;
    double u = (tangent - slope) / FMA(tangent, slope, 1), square = u * u;
    double result = FMA(u * square, FMA(square, table->tail[1], table->tail[0]), u) + table->angles[(long)steps][0];
    if (run != ABS(x))
        result = table->right_angle[0] - result;
    if (x < 0)
        result = 2 * table->right_angle[0] - result;
    return WITH_SIGN(result, y);
}

float atanf(float x) {
    return isfinite(x) ? float_angle(x, 1) : (float)atan(x);
}

float atan2f(float y, float x) {
    if (exponent_field(x) - FIELD(-60) < 120 && exponent_field(y) - FIELD(-60) < 120)
        return float_angle(y, x);
    return __mcc_narrow(atan2(y, x));
}

float asinf(float x) {
    double wide = x;
    return exponent_field(wide) < FIELD(0) ? float_angle(wide, SQRT(FMA(-wide, wide, 1))) : (float)asin(wide);
}

float acosf(float x) {
    double wide = x;
    return exponent_field(wide) < FIELD(0) ? float_angle(SQRT(FMA(-wide, wide, 1)), wide) : (float)acos(wide);
}
