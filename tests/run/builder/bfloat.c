// Conversion to __bf16 rounds once, to nearest and ties to even, whether at compile time or at run time.
static unsigned short bits(__bf16 value) {
    return (union { __bf16 value; unsigned short bits; }){value}.bits;
}

#define EXPECT(T, x, want) { \
    volatile T hidden = (x); \
    if (bits(hidden) != (want) || bits(({ (T)(x); })) != (want)) return __LINE__; }

int main(void) {
    EXPECT(float, 0x1.01p0, 0x3f80)
    EXPECT(float, 0x1.03p0, 0x3f82)
    EXPECT(float, -0x1.010002p0, 0xbf81)
    EXPECT(float, 0x1.ffp127, 0x7f80)
    EXPECT(double, 0x1.0100000001p0, 0x3f81)
    EXPECT(double, -0x1.02ffffffffp0, 0xbf81)
    EXPECT(double, 1e300, 0x7f80)
    EXPECT(double, -1e-300, 0x8000)
    EXPECT(double, __builtin_inf(), 0x7f80)
    EXPECT(double, __builtin_nan(""), 0x7fc0)
    EXPECT(long double, 0x1.01000000000000000001p0L, 0x3f81)
    EXPECT(int, 0x40400001, 0x4e81)
    EXPECT(long, 0x4040000000000001, 0x5e81)
    volatile __bf16 stored = -2.5f;
    return (double)stored != -2.5;
}
