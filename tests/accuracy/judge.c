/* Reads records and prints each function's greatest error, taking glibc's binary128 functions as the true values.
   Fails on an error of 1 ulp, on errno or exceptions other than glibc's, and if a function has no record. */

#include "record.h"

#define UNARY_ENTRY(name, low, high) {#name, name##l, NULL},
#define BINARY_ENTRY(name, low, high) {#name, NULL, name##l},
static const struct {
    const char *name;
    long double (*unary)(long double), (*binary)(long double, long double);
} functions[] = {FUNCTIONS(UNARY_ENTRY, BINARY_ENTRY)};

static double error_in_ulps(const struct record *record, long double truth)
{
    double rounded = record->is_float ? (float)truth : (double)truth;
    if (isnan(rounded) || isnan(record->result))
        return isnan(rounded) && isnan(record->result) ? 0 : INFINITY;
    if (!signbit(rounded) != !signbit(record->result))
        return INFINITY;
    if (isinf(rounded) || truth == 0)
        return rounded == record->result ? 0 : INFINITY;
    int least = record->is_float ? FLT_MIN_EXP - 1 : DBL_MIN_EXP - 1, exponent = ilogbl(truth);
    int last_place = (exponent > least ? exponent : least) - (record->is_float ? FLT_MANT_DIG : DBL_MANT_DIG) + 1;
    return ldexpl(fabsl(record->result - truth), -last_place);
}

static bool reports_like_glibc(const struct record *ours)
{
    struct record theirs = *ours;
    evaluate(&theirs);
    /* Either library may report an underflow that leaves the least subnormal. */
    double least = ours->is_float ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    bool is_borderline = fabs(ours->result) == least || fabs(theirs.result) == least;
    return ours->exceptions == theirs.exceptions && (is_borderline || ours->error == theirs.error);
}

int main(void)
{
    static double worst[COUNT(functions)][2];
    static long records[COUNT(functions)][2], faults[COUNT(functions)][2];
    struct record record;
    while (fread(&record, sizeof record, 1, stdin) == 1) {
        int index = record.function;
        double error = error_in_ulps(&record, functions[index].unary ? functions[index].unary(record.x)
                                                                     : functions[index].binary(record.x, record.y));
        worst[index][record.is_float] = fmax(worst[index][record.is_float], error);
        records[index][record.is_float]++;
        if ((error >= 1 || !reports_like_glibc(&record)) && faults[index][record.is_float]++ < 5)
            fprintf(stderr, "%s%s(%a, %a) = %a: %g ulp, errno %d, exceptions %d\n", functions[index].name,
                    record.is_float ? "f" : "", record.x, record.y, record.result, error, record.error,
                    record.exceptions);
    }

    bool failed = false;
    for (int index = 0; index < COUNT(functions); index++) {
        printf("| `%s` | %.3f | %.3f |\n", functions[index].name, worst[index][0], worst[index][1]);
        failed |= faults[index][0] || faults[index][1] || !records[index][0] || !records[index][1];
    }
    return failed;
}
