// flags: -fshort-enums
enum small { A, B = 255 };
enum negative { C = -1, D = 200 };
enum large { E = 1 << 16 };
enum fixed : long { F };
_Static_assert(sizeof(enum small) == 1 && sizeof(enum negative) == 2 && sizeof(enum large) == 4, "");
_Static_assert(sizeof(enum fixed) == 8 && sizeof B == sizeof(int) && __ARM_SIZEOF_MINIMAL_ENUM == 1, "");

static enum small next(enum small value) { return value + 1; }

int main(void) {
    volatile struct { enum small small; enum negative negative; } both = {B, C};
    return next(both.small) != A || both.negative != -1 || sizeof both != 4;
}
