// Exclusive loads and stores. Expected values are Clang's.
#include "../show.h"

#define TEST(T, load, store) { \
        static T object = -3; \
        while (store(load(&object) * 5, &object)) {} \
        SHOW(object); \
    }

int main(void) {
    TEST(signed char, __builtin_arm_ldrex, __builtin_arm_strex) TEST(unsigned short, __builtin_arm_ldaex, __builtin_arm_stlex)
    TEST(int, __builtin_arm_ldrex, __builtin_arm_stlex) TEST(long, __builtin_arm_ldaex, __builtin_arm_strex)
    TEST(double, __builtin_arm_ldrex, __builtin_arm_strex)
    static int object;
    __builtin_arm_ldrex(&object);
    __builtin_arm_clrex();
    SHOW(__builtin_arm_strex(1, &object));
    SHOW(object);
}
