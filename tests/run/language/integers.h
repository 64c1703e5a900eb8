/* Defines a test of each of TYPES. */
#define UPDATE(T, op, operand) \
    { T variable = a, memory[1] = {a}; mix_wide(variable op operand); mix_wide(memory[0] op operand); mix_wide(variable); mix_wide(*memory); }
#define STEP(T, before, after) \
    { T variable = a, memory[1] = {a}; mix_wide(before variable after); mix_wide(before memory[0] after); mix_wide(variable); mix_wide(*memory); }

#define DEFINE(T, name) \
    static T pass_##name(T value) { return value; } \
    static void binary_##name(T a, T b) { \
        mix_wide(a + b), mix_wide(a - b), mix_wide(a * b), mix_wide(a & b), mix_wide(a | b), mix_wide(a ^ b); \
        mix(a < b), mix(a <= b), mix(a > b), mix(a >= b), mix(a == b), mix(a != b), mix(a && b), mix(a || !b); \
        mix_wide(a < b ? a : b), mix_wide(a << (b & 3)), mix_wide(a >> (b & 3)); \
        if (a > b) mix(3); \
        UPDATE(T, +=, b) UPDATE(T, -=, b) UPDATE(T, *=, b) UPDATE(T, ^=, b) UPDATE(T, >>=, (b & 3)) UPDATE(T, +=, (long)b) \
        if (b != 0 && b != (T)-1) { \
            mix_wide(a / b), mix_wide(a % b); \
            UPDATE(T, /=, b) UPDATE(T, %=, b) \
        } \
    } \
    static void unary_##name(T a) { \
        mix_wide(-a), mix_wide(~a), mix(!a), mix_wide(pass_##name(a)), mix_wide(a / 7), mix_wide(a % 8); \
        mix((_Bool)a), mix((signed char)a), mix((unsigned char)a), mix((short)a), mix((unsigned short)a); \
        mix((int)a), mix((unsigned)a), mix_wide((long)a), mix_wide((unsigned long)a); \
        struct { long double quad; double twice; float single[2]; } real = {a, a, {a}}; \
        MIX_OBJECT(real); \
        if (a >= 0 && a < 100) mix_wide((T)real.quad), mix_wide((T)real.twice), mix_wide((T)*real.single); \
        STEP(T, ++, ) STEP(T, --, ) STEP(T, , ++) STEP(T, , --) \
        switch (a) { case 0: mix(1); case 1: mix(2); break; default: mix(3); } \
    } \
    static void test_##name(void) { \
        for (int i = 0; i < COUNT(edges); i++) { \
            unary_##name(edges[i]); \
            for (int j = 0; j < COUNT(edges); j++) binary_##name(edges[i], edges[j]); \
        } \
        show_digest(#T); \
    }
TYPES(DEFINE)
#define RUN(T, name) test_##name();
