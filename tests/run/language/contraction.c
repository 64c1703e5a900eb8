// A product and a sum are rounded once. Expected values are Clang's.
// flags: -ffp-contract=on
// flags: -ffp-contract=fast
#include "../show.h"

static volatile double wide = 1 + 0x1p-30, near = 1 + 0x1p-29;
static volatile float narrow = 1 + 0x1p-15f;

int main(void) {
    double a = wide, c = near, total = -c;
    SHOW_REAL(a * a - c);
    SHOW_REAL(c - a * a);
    SHOW_REAL(-c + a * a);
    SHOW_REAL(total += a * a);
    SHOW_REAL(narrow * narrow - 1);
}
