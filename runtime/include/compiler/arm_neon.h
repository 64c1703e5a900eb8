/* Most of Arm's NEON intrinsics. Here are the types, loads and stores, lanes, and element-wise arithmetic, logic and
   comparison; the others are in the files that the end includes. __ARM_NEON stays undefined because some are absent. */
#ifndef _ARM_NEON_H
#define _ARM_NEON_H

#include <stdint.h>

typedef _Float16 float16_t;
typedef float float32_t;
typedef double float64_t;
typedef uint8_t poly8_t;
typedef uint16_t poly16_t;
typedef uint64_t poly64_t;
typedef __uint128_t poly128_t;

/* The macros' parameters: V is a vector type and U its unsigned twin, both without `_t`; E is the element type;
   s ends a name, as in `q_u8`, and q and e are its two parts; `at` is the arrangement, as in ".16b"; and `sign`
   starts the mnemonics that depend on signedness. */

#define __NEON static __inline__ __attribute__((__always_inline__))

#define __NEON_TYPES(V, E, size)                                  \
    typedef E V##_t __attribute__((__vector_size__(size)));       \
    typedef struct V##x2_t { V##_t val[2]; } V##x2_t;             \
    typedef struct V##x3_t { V##_t val[3]; } V##x3_t;             \
    typedef struct V##x4_t { V##_t val[4]; } V##x4_t;

/* One instruction. A lone 64-bit element is a scalar register, so its operands are spelled apart. */
#define __NEON_OPERAND(number, at) "%" #number at
#define __NEON_SCALAR_OPERAND(number, at) "%d" #number
#define __NEON_UNARY(R, name, A, text) \
    __NEON R name(A __a) { R __r; __asm__(text : "=w"(__r) : "w"(__a)); return __r; }
#define __NEON_BINARY(R, name, A, B, text) \
    __NEON R name(A __a, B __b) { R __r; __asm__(text : "=w"(__r) : "w"(__a), "w"(__b)); return __r; }
#define __NEON_UPDATE(R, name, A, text) \
    __NEON R name(R __r, A __a) { __asm__(text : "+w"(__r) : "w"(__a)); return __r; }
#define __NEON_UPDATE2(R, name, A, B, text) \
    __NEON R name(R __r, A __a, B __b) { __asm__(text : "+w"(__r) : "w"(__a), "w"(__b)); return __r; }
#define __NEON_IMMEDIATE(R, name, A, text) \
    __NEON R name(A __a, int __n) { R __r; __asm__(text ",%2" : "=w"(__r) : "w"(__a), "i"(__n)); return __r; }
#define __NEON_OP1(name, V, mnemonic, O, at) __NEON_UNARY(V##_t, name, V##_t, mnemonic " " O(0, at) "," O(1, at))
#define __NEON_OP2(name, V, mnemonic, O, at) \
    __NEON_BINARY(V##_t, name, V##_t, V##_t, mnemonic " " O(0, at) "," O(1, at) "," O(2, at))
#define __NEON_VALUE(R, name, V, value) __NEON R##_t name(V##_t __a, V##_t __b) { return (R##_t)(value); }

/* Loads and stores of several vectors, which need consecutive registers. */
#define __NEON_EACH2(F, at) F(0, at), F(1, at)
#define __NEON_EACH3(F, at) __NEON_EACH2(F, at), F(2, at)
#define __NEON_EACH4(F, at) __NEON_EACH3(F, at), F(3, at)
#define __NEON_JOIN2(F) F(0) F(1)
#define __NEON_JOIN3(F) __NEON_JOIN2(F) F(2)
#define __NEON_JOIN4(F) __NEON_JOIN3(F) F(3)
#define __NEON_MEMBER(i, constraint) constraint(__v.val[i])
#define __NEON_CLOBBER(i, prefix) prefix #i
#define __NEON_FROM(i) "\nmov %" #i ".16b,v" #i ".16b"
#define __NEON_INTO(i) "mov v" #i ".16b,%" #i ".16b\n"
#define __NEON_SEVERAL(load, store, T, E, n, last, stride, at)                                           \
    __NEON T load(const E *__p)                                                                          \
    {                                                                                                    \
        T __v;                                                                                           \
        __asm__ __volatile__("ld" stride " {v0" at "-" last at "},[%" #n "]" __NEON_JOIN##n(__NEON_FROM) \
            : __NEON_EACH##n(__NEON_MEMBER, "=w") : "r"(__p) : __NEON_EACH##n(__NEON_CLOBBER, "v"), "memory"); \
        return __v;                                                                                      \
    }                                                                                                    \
    __NEON void store(E *__p, T __v)                                                                     \
    {                                                                                                    \
        __asm__ __volatile__(__NEON_JOIN##n(__NEON_INTO) "st" stride " {v0" at "-" last at "},[%" #n "]" \
            : : __NEON_EACH##n(__NEON_MEMBER, "w"), "r"(__p) : __NEON_EACH##n(__NEON_CLOBBER, "v"), "memory"); \
    }

/* Vectors of one element have nothing to interleave. */
#define __NEON_STRIDE(n) #n
#define __NEON_NO_STRIDE(n) "1"

/* For every type. */
#define __NEON_MOVES(V, U, E, q, e, at, stride, splat)                                                   \
    __NEON V##_t vld1##q##e(const E *__p) { return *(const V##_t *)(const void *)__p; }                  \
    __NEON void vst1##q##e(E *__p, V##_t __a) { *(V##_t *)(void *)__p = __a; }                           \
    __NEON V##_t vdup##q##_n##e(E __x) { return __extension__(V##_t){splat(__x)}; }                      \
    __NEON V##_t vmov##q##_n##e(E __x) { return vdup##q##_n##e(__x); }                                   \
    __NEON V##_t vld1##q##_dup##e(const E *__p) { return vdup##q##_n##e(*__p); }                         \
    __NEON E vget##q##_lane##e(V##_t __a, int __i) { return __a[__i]; }                                  \
    __NEON V##_t vset##q##_lane##e(E __x, V##_t __a, int __i) { __a[__i] = __x; return __a; }            \
    __NEON V##_t vld1##q##_lane##e(const E *__p, V##_t __a, int __i) { __a[__i] = *__p; return __a; }    \
    __NEON void vst1##q##_lane##e(E *__p, V##_t __a, int __i) { *__p = __a[__i]; }                       \
    __NEON V##_t vbsl##q##e(U##_t __m, V##_t __a, V##_t __b)                                             \
    {                                                                                                    \
        return (V##_t)((__m & (U##_t)__a) | (~__m & (U##_t)__b));                                        \
    }                                                                                                    \
    __NEON_SEVERAL(vld2##q##e, vst2##q##e, V##x2_t, E, 2, "v1", stride(2), at)                           \
    __NEON_SEVERAL(vld3##q##e, vst3##q##e, V##x3_t, E, 3, "v2", stride(3), at)                           \
    __NEON_SEVERAL(vld4##q##e, vst4##q##e, V##x4_t, E, 4, "v3", stride(4), at)

#define __NEON_1(x) x
#define __NEON_2(x) x, x
#define __NEON_4(x) x, x, x, x
#define __NEON_8(x) __NEON_4(x), __NEON_4(x)
#define __NEON_16(x) __NEON_8(x), __NEON_8(x)

/* Between the 64-bit vector D and the 128-bit vector Q of one element type. */
#define __NEON_HALVES(D, Q, e)                                                                           \
    __NEON D##_t vcreate##e(uint64_t __x) { return (D##_t)vdup_n_u64(__x); }                             \
    __NEON D##_t vget_low##e(Q##_t __a) { return vcreate##e(((uint64x2_t)__a)[0]); }                     \
    __NEON D##_t vget_high##e(Q##_t __a) { return vcreate##e(((uint64x2_t)__a)[1]); }                    \
    __NEON_BINARY(Q##_t, vcombine##e, D##_t, D##_t, "zip1 %0.2d,%1.2d,%2.2d")                            \
    __NEON D##_t vdup_lane##e(D##_t __a, int __i) { return vdup_n##e(__a[__i]); }                        \
    __NEON D##_t vdup_laneq##e(Q##_t __a, int __i) { return vdup_n##e(__a[__i]); }                       \
    __NEON Q##_t vdupq_lane##e(D##_t __a, int __i) { return vdupq_n##e(__a[__i]); }                      \
    __NEON Q##_t vdupq_laneq##e(Q##_t __a, int __i) { return vdupq_n##e(__a[__i]); }                     \
    __NEON_SOURCES(__NEON_REINTERPRET, D, Q, e)

#define __NEON_REINTERPRET(D, Q, e, FromD, FromQ, from)                       \
    __NEON D##_t vreinterpret##e##from(FromD##_t __a) { return (D##_t)__a; }  \
    __NEON Q##_t vreinterpretq##e##from(FromQ##_t __a) { return (Q##_t)__a; }

#define __NEON_SOURCES(F, D, Q, e) \
    F(D, Q, e, uint8x8, uint8x16, _u8) \
    F(D, Q, e, uint16x4, uint16x8, _u16) \
    F(D, Q, e, uint32x2, uint32x4, _u32) \
    F(D, Q, e, uint64x1, uint64x2, _u64) \
    F(D, Q, e, int8x8, int8x16, _s8) \
    F(D, Q, e, int16x4, int16x8, _s16) \
    F(D, Q, e, int32x2, int32x4, _s32) \
    F(D, Q, e, int64x1, int64x2, _s64) \
    F(D, Q, e, float16x4, float16x8, _f16) \
    F(D, Q, e, float32x2, float32x4, _f32) \
    F(D, Q, e, float64x1, float64x2, _f64) \
    F(D, Q, e, poly8x8, poly8x16, _p8) \
    F(D, Q, e, poly16x4, poly16x8, _p16) \
    F(D, Q, e, poly64x1, poly64x2, _p64)

/* For integers and floats. */
#define __NEON_ARITHMETIC(V, U, s)                                     \
    __NEON_VALUE(V, vadd##s, V, __a + __b)                             \
    __NEON_VALUE(V, vsub##s, V, __a - __b)                             \
    __NEON_VALUE(U, vceq##s, V, __a == __b)                            \
    __NEON_VALUE(U, vcge##s, V, __a >= __b)                            \
    __NEON_VALUE(U, vcgt##s, V, __a > __b)                             \
    __NEON_VALUE(U, vcle##s, V, __a <= __b)                            \
    __NEON_VALUE(U, vclt##s, V, __a < __b)                             \
    __NEON U##_t vceqz##s(V##_t __a) { return (U##_t)(__a == 0); }

/* For all of those but 64-bit integers. */
#define __NEON_PRODUCTS(V, E, q, e, sign, O, at)                                                  \
    __NEON_VALUE(V, vmul##q##e, V, __a * __b)                                                     \
    __NEON V##_t vmul##q##_n##e(V##_t __a, E __x) { return __a * __x; }                           \
    __NEON V##_t vmla##q##e(V##_t __a, V##_t __b, V##_t __c) { __b *= __c; return __a + __b; }    \
    __NEON V##_t vmls##q##e(V##_t __a, V##_t __b, V##_t __c) { __b *= __c; return __a - __b; }    \
    __NEON V##_t vmla##q##_n##e(V##_t __a, V##_t __b, E __x) { __b *= __x; return __a + __b; }    \
    __NEON V##_t vmls##q##_n##e(V##_t __a, V##_t __b, E __x) { __b *= __x; return __a - __b; }    \
    __NEON_OP2(vmin##q##e, V, sign "min", O, at)                                                  \
    __NEON_OP2(vmax##q##e, V, sign "max", O, at)                                                  \
    __NEON_OP2(vabd##q##e, V, sign "abd", O, at)

/* For integers. A right shift may be by the whole width, so it takes two steps. */
#define __NEON_INTEGER(V, U, S, E, q, e, sign, O, at)                                                   \
    __NEON_ARITHMETIC(V, U, q##e)                                                                       \
    __NEON_VALUE(V, vand##q##e, V, __a & __b)                                                           \
    __NEON_VALUE(V, vorr##q##e, V, __a | __b)                                                           \
    __NEON_VALUE(V, veor##q##e, V, __a ^ __b)                                                           \
    __NEON_VALUE(V, vbic##q##e, V, __a & ~__b)                                                          \
    __NEON_VALUE(V, vorn##q##e, V, __a | ~__b)                                                          \
    __NEON_VALUE(U, vtst##q##e, V, (__a & __b) != 0)                                                    \
    __NEON_OP2(vqadd##q##e, V, sign "qadd", O, at)                                                      \
    __NEON_OP2(vqsub##q##e, V, sign "qsub", O, at)                                                      \
    __NEON_BINARY(V##_t, vshl##q##e, V##_t, S##_t, sign "shl " O(0, at) "," O(1, at) "," O(2, at))      \
    __NEON V##_t vshl##q##_n##e(V##_t __a, int __n) { return __a << (E)__n; }                           \
    __NEON V##_t vshr##q##_n##e(V##_t __a, int __n) { return __a >> (E)(__n - 1) >> 1; }

/* For integers of at most 32 bits. */
#define __NEON_SMALL_INTEGER(V, U, S, E, q, e, sign, O, at)    \
    __NEON_INTEGER(V, U, S, E, q, e, sign, O, at)              \
    __NEON_PRODUCTS(V, E, q, e, sign, O, at)                   \
    __NEON V##_t vmvn##q##e(V##_t __a) { return ~__a; }        \
    __NEON_OP2(vhadd##q##e, V, sign "hadd", O, at)             \
    __NEON_OP2(vrhadd##q##e, V, sign "rhadd", O, at)           \
    __NEON_OP2(vhsub##q##e, V, sign "hsub", O, at)             \
    __NEON_OP2(vpadd##q##e, V, "addp", O, at)                  \
    __NEON_OP1(vclz##q##e, V, "clz", O, at)

/* For signed integers and floats. */
#define __NEON_SIGNED(V, U, s, absolute, O, at)                        \
    __NEON V##_t vneg##s(V##_t __a) { return -__a; }                   \
    __NEON_OP1(vabs##s, V, absolute, O, at)                            \
    __NEON U##_t vcgez##s(V##_t __a) { return (U##_t)(__a >= 0); }     \
    __NEON U##_t vcgtz##s(V##_t __a) { return (U##_t)(__a > 0); }      \
    __NEON U##_t vclez##s(V##_t __a) { return (U##_t)(__a <= 0); }     \
    __NEON U##_t vcltz##s(V##_t __a) { return (U##_t)(__a < 0); }

#define __NEON_FLOAT(V, U, S, E, q, e, as_signed, as_unsigned, O, at, fused)                       \
    __NEON_ARITHMETIC(V, U, q##e)                                                                  \
    __NEON_PRODUCTS(V, E, q, e, "f", O, at)                                                        \
    __NEON_SIGNED(V, U, q##e, "fabs", O, at)                                                       \
    __NEON_VALUE(V, vdiv##q##e, V, __a / __b)                                                      \
    __NEON_OP2(vminnm##q##e, V, "fminnm", O, at)                                                   \
    __NEON_OP2(vmaxnm##q##e, V, "fmaxnm", O, at)                                                   \
    __NEON_OP1(vsqrt##q##e, V, "fsqrt", O, at)                                                     \
    __NEON_OP1(vrnd##q##e, V, "frintz", O, at)                                                     \
    __NEON_OP1(vrnda##q##e, V, "frinta", O, at)                                                    \
    __NEON_OP1(vrndm##q##e, V, "frintm", O, at)                                                    \
    __NEON_OP1(vrndn##q##e, V, "frintn", O, at)                                                    \
    __NEON_OP1(vrndp##q##e, V, "frintp", O, at)                                                    \
    __NEON_UNARY(V##_t, vcvt##q##e##as_signed, S##_t, "scvtf " O(0, at) "," O(1, at))              \
    __NEON_UNARY(V##_t, vcvt##q##e##as_unsigned, U##_t, "ucvtf " O(0, at) "," O(1, at))            \
    __NEON_UNARY(S##_t, vcvt##q##as_signed##e, V##_t, "fcvtzs " O(0, at) "," O(1, at))             \
    __NEON_UNARY(U##_t, vcvt##q##as_unsigned##e, V##_t, "fcvtzu " O(0, at) "," O(1, at))           \
    __NEON V##_t vfma##q##e(V##_t __a, V##_t __b, V##_t __c)                                       \
    {                                                                                              \
        __asm__(fused : "+w"(__a) : "w"(__b), "w"(__c));                                           \
        return __a;                                                                                \
    }                                                                                              \
    __NEON V##_t vfms##q##e(V##_t __a, V##_t __b, V##_t __c) { return vfma##q##e(__a, -__b, __c); } \
    __NEON V##_t vfma##q##_n##e(V##_t __a, V##_t __b, E __x) { return vfma##q##e(__a, __b, vdup##q##_n##e(__x)); }

/* Sums and extremes across the lanes; `scalar` is the result's operand. */
#define __NEON_ACROSS(V, E, s, sign, scalar, at)                                                       \
    __NEON_UNARY(V##_t, __neon_addv##s, V##_t, "addv " scalar ",%1" at)                                \
    __NEON_UNARY(V##_t, __neon_minv##s, V##_t, sign "minv " scalar ",%1" at)                           \
    __NEON_UNARY(V##_t, __neon_maxv##s, V##_t, sign "maxv " scalar ",%1" at)                           \
    __NEON E vaddv##s(V##_t __a) { return __neon_addv##s(__a)[0]; }                                    \
    __NEON E vminv##s(V##_t __a) { return __neon_minv##s(__a)[0]; }                                    \
    __NEON E vmaxv##s(V##_t __a) { return __neon_maxv##s(__a)[0]; }

__NEON_TYPES(uint8x8, uint8_t, 8)
__NEON_TYPES(uint8x16, uint8_t, 16)
__NEON_TYPES(uint16x4, uint16_t, 8)
__NEON_TYPES(uint16x8, uint16_t, 16)
__NEON_TYPES(uint32x2, uint32_t, 8)
__NEON_TYPES(uint32x4, uint32_t, 16)
__NEON_TYPES(uint64x1, uint64_t, 8)
__NEON_TYPES(uint64x2, uint64_t, 16)
__NEON_TYPES(int8x8, int8_t, 8)
__NEON_TYPES(int8x16, int8_t, 16)
__NEON_TYPES(int16x4, int16_t, 8)
__NEON_TYPES(int16x8, int16_t, 16)
__NEON_TYPES(int32x2, int32_t, 8)
__NEON_TYPES(int32x4, int32_t, 16)
__NEON_TYPES(int64x1, int64_t, 8)
__NEON_TYPES(int64x2, int64_t, 16)
__NEON_TYPES(float16x4, float16_t, 8)
__NEON_TYPES(float16x8, float16_t, 16)
__NEON_TYPES(float32x2, float32_t, 8)
__NEON_TYPES(float32x4, float32_t, 16)
__NEON_TYPES(float64x1, float64_t, 8)
__NEON_TYPES(float64x2, float64_t, 16)
__NEON_TYPES(poly8x8, poly8_t, 8)
__NEON_TYPES(poly8x16, poly8_t, 16)
__NEON_TYPES(poly16x4, poly16_t, 8)
__NEON_TYPES(poly16x8, poly16_t, 16)
__NEON_TYPES(poly64x1, poly64_t, 8)
__NEON_TYPES(poly64x2, poly64_t, 16)

#define __NEON_SEVERAL_LANES(F) \
    F(uint8x8, uint8x8, uint8_t, , _u8, ".8b", __NEON_STRIDE, __NEON_8) \
    F(uint8x16, uint8x16, uint8_t, q, _u8, ".16b", __NEON_STRIDE, __NEON_16) \
    F(uint16x4, uint16x4, uint16_t, , _u16, ".4h", __NEON_STRIDE, __NEON_4) \
    F(uint16x8, uint16x8, uint16_t, q, _u16, ".8h", __NEON_STRIDE, __NEON_8) \
    F(uint32x2, uint32x2, uint32_t, , _u32, ".2s", __NEON_STRIDE, __NEON_2) \
    F(uint32x4, uint32x4, uint32_t, q, _u32, ".4s", __NEON_STRIDE, __NEON_4) \
    F(uint64x2, uint64x2, uint64_t, q, _u64, ".2d", __NEON_STRIDE, __NEON_2) \
    F(int8x8, uint8x8, int8_t, , _s8, ".8b", __NEON_STRIDE, __NEON_8) \
    F(int8x16, uint8x16, int8_t, q, _s8, ".16b", __NEON_STRIDE, __NEON_16) \
    F(int16x4, uint16x4, int16_t, , _s16, ".4h", __NEON_STRIDE, __NEON_4) \
    F(int16x8, uint16x8, int16_t, q, _s16, ".8h", __NEON_STRIDE, __NEON_8) \
    F(int32x2, uint32x2, int32_t, , _s32, ".2s", __NEON_STRIDE, __NEON_2) \
    F(int32x4, uint32x4, int32_t, q, _s32, ".4s", __NEON_STRIDE, __NEON_4) \
    F(int64x2, uint64x2, int64_t, q, _s64, ".2d", __NEON_STRIDE, __NEON_2) \
    F(float16x4, uint16x4, float16_t, , _f16, ".4h", __NEON_STRIDE, __NEON_4) \
    F(float16x8, uint16x8, float16_t, q, _f16, ".8h", __NEON_STRIDE, __NEON_8) \
    F(float32x2, uint32x2, float32_t, , _f32, ".2s", __NEON_STRIDE, __NEON_2) \
    F(float32x4, uint32x4, float32_t, q, _f32, ".4s", __NEON_STRIDE, __NEON_4) \
    F(float64x2, uint64x2, float64_t, q, _f64, ".2d", __NEON_STRIDE, __NEON_2) \
    F(poly8x8, uint8x8, poly8_t, , _p8, ".8b", __NEON_STRIDE, __NEON_8) \
    F(poly8x16, uint8x16, poly8_t, q, _p8, ".16b", __NEON_STRIDE, __NEON_16) \
    F(poly16x4, uint16x4, poly16_t, , _p16, ".4h", __NEON_STRIDE, __NEON_4) \
    F(poly16x8, uint16x8, poly16_t, q, _p16, ".8h", __NEON_STRIDE, __NEON_8) \
    F(poly64x2, uint64x2, poly64_t, q, _p64, ".2d", __NEON_STRIDE, __NEON_2)
#define __NEON_ONE_LANE(F) \
    F(uint64x1, uint64x1, uint64_t, , _u64, ".1d", __NEON_NO_STRIDE, __NEON_1) \
    F(int64x1, uint64x1, int64_t, , _s64, ".1d", __NEON_NO_STRIDE, __NEON_1) \
    F(float64x1, uint64x1, float64_t, , _f64, ".1d", __NEON_NO_STRIDE, __NEON_1) \
    F(poly64x1, uint64x1, poly64_t, , _p64, ".1d", __NEON_NO_STRIDE, __NEON_1)
__NEON_SEVERAL_LANES(__NEON_MOVES)
__NEON_ONE_LANE(__NEON_MOVES)

__NEON_HALVES(uint8x8, uint8x16, _u8)
__NEON_HALVES(uint16x4, uint16x8, _u16)
__NEON_HALVES(uint32x2, uint32x4, _u32)
__NEON_HALVES(uint64x1, uint64x2, _u64)
__NEON_HALVES(int8x8, int8x16, _s8)
__NEON_HALVES(int16x4, int16x8, _s16)
__NEON_HALVES(int32x2, int32x4, _s32)
__NEON_HALVES(int64x1, int64x2, _s64)
__NEON_HALVES(float16x4, float16x8, _f16)
__NEON_HALVES(float32x2, float32x4, _f32)
__NEON_HALVES(float64x1, float64x2, _f64)
__NEON_HALVES(poly8x8, poly8x16, _p8)
__NEON_HALVES(poly16x4, poly16x8, _p16)
__NEON_HALVES(poly64x1, poly64x2, _p64)

#define __NEON_SMALL_INTEGERS(F) \
    F(uint8x8, uint8x8, int8x8, uint8_t, , _u8, "u", __NEON_OPERAND, ".8b") \
    F(uint8x16, uint8x16, int8x16, uint8_t, q, _u8, "u", __NEON_OPERAND, ".16b") \
    F(uint16x4, uint16x4, int16x4, uint16_t, , _u16, "u", __NEON_OPERAND, ".4h") \
    F(uint16x8, uint16x8, int16x8, uint16_t, q, _u16, "u", __NEON_OPERAND, ".8h") \
    F(uint32x2, uint32x2, int32x2, uint32_t, , _u32, "u", __NEON_OPERAND, ".2s") \
    F(uint32x4, uint32x4, int32x4, uint32_t, q, _u32, "u", __NEON_OPERAND, ".4s") \
    F(int8x8, uint8x8, int8x8, int8_t, , _s8, "s", __NEON_OPERAND, ".8b") \
    F(int8x16, uint8x16, int8x16, int8_t, q, _s8, "s", __NEON_OPERAND, ".16b") \
    F(int16x4, uint16x4, int16x4, int16_t, , _s16, "s", __NEON_OPERAND, ".4h") \
    F(int16x8, uint16x8, int16x8, int16_t, q, _s16, "s", __NEON_OPERAND, ".8h") \
    F(int32x2, uint32x2, int32x2, int32_t, , _s32, "s", __NEON_OPERAND, ".2s") \
    F(int32x4, uint32x4, int32x4, int32_t, q, _s32, "s", __NEON_OPERAND, ".4s")
__NEON_SMALL_INTEGERS(__NEON_SMALL_INTEGER)
#define __NEON_LONG_INTEGERS(F) \
    F(uint64x1, uint64x1, int64x1, uint64_t, , _u64, "u", __NEON_SCALAR_OPERAND, ".1d") \
    F(uint64x2, uint64x2, int64x2, uint64_t, q, _u64, "u", __NEON_OPERAND, ".2d") \
    F(int64x1, uint64x1, int64x1, int64_t, , _s64, "s", __NEON_SCALAR_OPERAND, ".1d") \
    F(int64x2, uint64x2, int64x2, int64_t, q, _s64, "s", __NEON_OPERAND, ".2d")
__NEON_LONG_INTEGERS(__NEON_INTEGER)

__NEON_SIGNED(int8x8, uint8x8, _s8, "abs", __NEON_OPERAND, ".8b")
__NEON_SIGNED(int8x16, uint8x16, q_s8, "abs", __NEON_OPERAND, ".16b")
__NEON_SIGNED(int16x4, uint16x4, _s16, "abs", __NEON_OPERAND, ".4h")
__NEON_SIGNED(int16x8, uint16x8, q_s16, "abs", __NEON_OPERAND, ".8h")
__NEON_SIGNED(int32x2, uint32x2, _s32, "abs", __NEON_OPERAND, ".2s")
__NEON_SIGNED(int32x4, uint32x4, q_s32, "abs", __NEON_OPERAND, ".4s")
__NEON_SIGNED(int64x1, uint64x1, _s64, "abs", __NEON_SCALAR_OPERAND, ".1d")
__NEON_SIGNED(int64x2, uint64x2, q_s64, "abs", __NEON_OPERAND, ".2d")

#define __NEON_FLOATS(F) \
    F(float32x2, uint32x2, int32x2, float32_t, , _f32, _s32, _u32, __NEON_OPERAND, ".2s", \
      "fmla %0.2s,%1.2s,%2.2s") \
    F(float32x4, uint32x4, int32x4, float32_t, q, _f32, _s32, _u32, __NEON_OPERAND, ".4s", \
      "fmla %0.4s,%1.4s,%2.4s") \
    F(float64x1, uint64x1, int64x1, float64_t, , _f64, _s64, _u64, __NEON_SCALAR_OPERAND, ".1d", \
      "fmadd %d0,%d1,%d2,%d0") \
    F(float64x2, uint64x2, int64x2, float64_t, q, _f64, _s64, _u64, __NEON_OPERAND, ".2d", \
      "fmla %0.2d,%1.2d,%2.2d")
__NEON_FLOATS(__NEON_FLOAT)

__NEON_ACROSS(uint8x8, uint8_t, _u8, "u", "%b0", ".8b")
__NEON_ACROSS(uint8x16, uint8_t, q_u8, "u", "%b0", ".16b")
__NEON_ACROSS(uint16x4, uint16_t, _u16, "u", "%h0", ".4h")
__NEON_ACROSS(uint16x8, uint16_t, q_u16, "u", "%h0", ".8h")
__NEON_ACROSS(uint32x4, uint32_t, q_u32, "u", "%s0", ".4s")
__NEON_ACROSS(int8x8, int8_t, _s8, "s", "%b0", ".8b")
__NEON_ACROSS(int8x16, int8_t, q_s8, "s", "%b0", ".16b")
__NEON_ACROSS(int16x4, int16_t, _s16, "s", "%h0", ".4h")
__NEON_ACROSS(int16x8, int16_t, q_s16, "s", "%h0", ".8h")
__NEON_ACROSS(int32x4, int32_t, q_s32, "s", "%s0", ".4s")

__NEON uint32_t vaddv_u32(uint32x2_t __a) { return __a[0] + __a[1]; }
__NEON uint64_t vaddvq_u64(uint64x2_t __a) { return __a[0] + __a[1]; }
__NEON int32_t vaddv_s32(int32x2_t __a) { return (int32_t)vaddv_u32((uint32x2_t)__a); }
__NEON int64_t vaddvq_s64(int64x2_t __a) { return (int64_t)vaddvq_u64((uint64x2_t)__a); }
__NEON float32_t vaddv_f32(float32x2_t __a) { return __a[0] + __a[1]; }
__NEON float32_t vaddvq_f32(float32x4_t __a) { return (__a[0] + __a[1]) + (__a[2] + __a[3]); }
__NEON float64_t vaddvq_f64(float64x2_t __a) { return __a[0] + __a[1]; }
__NEON_OP1(vcnt_u8, uint8x8, "cnt", __NEON_OPERAND, ".8b")
__NEON_OP1(vcntq_u8, uint8x16, "cnt", __NEON_OPERAND, ".16b")
__NEON_OP1(vcnt_s8, int8x8, "cnt", __NEON_OPERAND, ".8b")
__NEON_OP1(vcntq_s8, int8x16, "cnt", __NEON_OPERAND, ".16b")
__NEON_UNARY(float32x4_t, vcvt_f32_f16, float16x4_t, "fcvtl %0.4s,%1.4h")
__NEON_UNARY(float64x2_t, vcvt_f64_f32, float32x2_t, "fcvtl %0.2d,%1.2s")
__NEON_UNARY(float16x4_t, vcvt_f16_f32, float32x4_t, "fcvtn %0.4h,%1.4s")
__NEON_UNARY(float32x2_t, vcvt_f32_f64, float64x2_t, "fcvtn %0.2s,%1.2d")

#include <arm_neon/permutations.h>
#include <arm_neon/arithmetic.h>
#include <arm_neon/widths.h>
#include <arm_neon/extensions.h>

#endif
