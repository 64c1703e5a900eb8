/* Part of <arm_neon.h>: rounding and saturating arithmetic, estimates, pairs, and products with one lane. */

#define __NEON_BY_CONSTANT(name, V, mnemonic, O, at) \
    __NEON_IMMEDIATE(V##_t, name, V##_t, mnemonic " " O(0, at) "," O(1, at))
#define __NEON_BY_VECTOR(name, V, S, mnemonic, O, at) \
    __NEON_BINARY(V##_t, name, V##_t, S##_t, mnemonic " " O(0, at) "," O(1, at) "," O(2, at))
#define __NEON_INSERT(name, V, mnemonic, O, at)                                          \
    __NEON V##_t name(V##_t __r, V##_t __a, int __n)                                     \
    {                                                                                    \
        __asm__(mnemonic " " O(0, at) "," O(1, at) ",%2" : "+w"(__r) : "w"(__a), "i"(__n)); \
        return __r;                                                                      \
    }

#define __NEON_SHIFTS(V, U, S, E, q, e, sign, O, at)             \
    __NEON_BY_CONSTANT(vqshl##q##_n##e, V, sign "qshl", O, at)   \
    __NEON_BY_CONSTANT(vrshr##q##_n##e, V, sign "rshr", O, at)   \
    __NEON_BY_VECTOR(vqshl##q##e, V, S, sign "qshl", O, at)      \
    __NEON_BY_VECTOR(vrshl##q##e, V, S, sign "rshl", O, at)      \
    __NEON_BY_VECTOR(vqrshl##q##e, V, S, sign "qrshl", O, at)    \
    __NEON_INSERT(vsli##q##_n##e, V, "sli", O, at)               \
    __NEON_INSERT(vsri##q##_n##e, V, "sri", O, at)               \
    __NEON_INSERT(vsra##q##_n##e, V, sign "sra", O, at)          \
    __NEON_INSERT(vrsra##q##_n##e, V, sign "rsra", O, at)

__NEON_SMALL_INTEGERS(__NEON_SHIFTS)
__NEON_LONG_INTEGERS(__NEON_SHIFTS)

#define __NEON_INTEGER_PAIRS(V, U, S, E, q, e, sign, O, at)                                   \
    __NEON_OP2(vpmin##q##e, V, sign "minp", O, at)                                            \
    __NEON_OP2(vpmax##q##e, V, sign "maxp", O, at)                                            \
    __NEON_UNARY(S##_t, vcls##q##e, V##_t, "cls " O(0, at) "," O(1, at))                      \
    __NEON V##_t vaba##q##e(V##_t __a, V##_t __b, V##_t __c) { return __a + vabd##q##e(__b, __c); }

__NEON_SMALL_INTEGERS(__NEON_INTEGER_PAIRS)
__NEON_OP2(vpaddq_u64, uint64x2, "addp", __NEON_OPERAND, ".2d")
__NEON_OP2(vpaddq_s64, int64x2, "addp", __NEON_OPERAND, ".2d")

#define __NEON_SATURATING(V, U, q, e, O, at)      \
    __NEON_OP1(vqabs##q##e, V, "sqabs", O, at)    \
    __NEON_OP1(vqneg##q##e, V, "sqneg", O, at)    \
    __NEON_IMMEDIATE(U##_t, vqshlu##q##_n##e, V##_t, "sqshlu " O(0, at) "," O(1, at))

__NEON_SATURATING(int8x8, uint8x8, , _s8, __NEON_OPERAND, ".8b")
__NEON_SATURATING(int8x16, uint8x16, q, _s8, __NEON_OPERAND, ".16b")
__NEON_SATURATING(int16x4, uint16x4, , _s16, __NEON_OPERAND, ".4h")
__NEON_SATURATING(int16x8, uint16x8, q, _s16, __NEON_OPERAND, ".8h")
__NEON_SATURATING(int32x2, uint32x2, , _s32, __NEON_OPERAND, ".2s")
__NEON_SATURATING(int32x4, uint32x4, q, _s32, __NEON_OPERAND, ".4s")
__NEON_SATURATING(int64x1, uint64x1, , _s64, __NEON_SCALAR_OPERAND, ".1d")
__NEON_SATURATING(int64x2, uint64x2, q, _s64, __NEON_OPERAND, ".2d")

/* Gives the intrinsic `name`, whose earlier parameters and arguments are as listed, a lane as its last operand. */
#define __NEON_LIST(...) __VA_ARGS__
#define __NEON_LANE(R, name, D, Q, e, dup, parameters, arguments)               \
    __NEON R##_t name##_lane##e(__NEON_LIST parameters, D##_t __v, int __i)     \
    {                                                                           \
        return name##e(__NEON_LIST arguments, dup(__v[__i]));                   \
    }                                                                           \
    __NEON R##_t name##_laneq##e(__NEON_LIST parameters, Q##_t __v, int __i)    \
    {                                                                           \
        return name##e(__NEON_LIST arguments, dup(__v[__i]));                   \
    }
#define __NEON_LANE2(name, D, Q, e)                             \
    __NEON_LANE(D, name, D, Q, e, vdup_n##e, (D##_t __a), (__a)) \
    __NEON_LANE(Q, name##q, D, Q, e, vdupq_n##e, (Q##_t __a), (__a))
#define __NEON_LANE3(name, D, Q, e)                                             \
    __NEON_LANE(D, name, D, Q, e, vdup_n##e, (D##_t __a, D##_t __b), (__a, __b)) \
    __NEON_LANE(Q, name##q, D, Q, e, vdupq_n##e, (Q##_t __a, Q##_t __b), (__a, __b))

#define __NEON_LANE_PRODUCTS(D, Q, e) __NEON_LANE2(vmul, D, Q, e) __NEON_LANE3(vmla, D, Q, e) __NEON_LANE3(vmls, D, Q, e)

__NEON_LANE_PRODUCTS(uint16x4, uint16x8, _u16)
__NEON_LANE_PRODUCTS(uint32x2, uint32x4, _u32)
__NEON_LANE_PRODUCTS(int16x4, int16x8, _s16)
__NEON_LANE_PRODUCTS(int32x2, int32x4, _s32)
__NEON_LANE_PRODUCTS(float32x2, float32x4, _f32)
__NEON_LANE2(vmul, float64x1, float64x2, _f64)
__NEON_LANE3(vfma, float32x2, float32x4, _f32)
__NEON_LANE3(vfms, float32x2, float32x4, _f32)
__NEON_LANE3(vfma, float64x1, float64x2, _f64)
__NEON_LANE3(vfms, float64x1, float64x2, _f64)

#define __NEON_HIGH_PRODUCT(name, D, Q, E, e, d_at, q_at)                                          \
    __NEON_OP2(v##name##e, D, "s" #name, __NEON_OPERAND, d_at)                                     \
    __NEON_OP2(v##name##q##e, Q, "s" #name, __NEON_OPERAND, q_at)                                  \
    __NEON D##_t v##name##_n##e(D##_t __a, E __x) { return v##name##e(__a, vdup_n##e(__x)); }      \
    __NEON Q##_t v##name##q_n##e(Q##_t __a, E __x) { return v##name##q##e(__a, vdupq_n##e(__x)); } \
    __NEON_LANE2(v##name, D, Q, e)

__NEON_HIGH_PRODUCT(qdmulh, int16x4, int16x8, int16_t, _s16, ".4h", ".8h")
__NEON_HIGH_PRODUCT(qdmulh, int32x2, int32x4, int32_t, _s32, ".2s", ".4s")
__NEON_HIGH_PRODUCT(qrdmulh, int16x4, int16x8, int16_t, _s16, ".4h", ".8h")
__NEON_HIGH_PRODUCT(qrdmulh, int32x2, int32x4, int32_t, _s32, ".2s", ".4s")

/* `r` is the letter of the rounding direction. */
#define __NEON_ROUND(r, V, U, S, q, e, as_signed, as_unsigned, O, at)                         \
    __NEON_UNARY(S##_t, vcvt##r##q##as_signed##e, V##_t, "fcvt" #r "s " O(0, at) "," O(1, at)) \
    __NEON_UNARY(U##_t, vcvt##r##q##as_unsigned##e, V##_t, "fcvt" #r "u " O(0, at) "," O(1, at))

#define __NEON_ESTIMATES(V, U, S, E, q, e, as_signed, as_unsigned, O, at, fused)                   \
    __NEON_OP1(vrecpe##q##e, V, "frecpe", O, at)                                                   \
    __NEON_OP2(vrecps##q##e, V, "frecps", O, at)                                                   \
    __NEON_OP1(vrsqrte##q##e, V, "frsqrte", O, at)                                                 \
    __NEON_OP2(vrsqrts##q##e, V, "frsqrts", O, at)                                                 \
    __NEON_OP1(vrndi##q##e, V, "frinti", O, at)                                                    \
    __NEON_OP1(vrndx##q##e, V, "frintx", O, at)                                                    \
    __NEON_VALUE(U, vcage##q##e, V, vabs##q##e(__a) >= vabs##q##e(__b))                            \
    __NEON_VALUE(U, vcagt##q##e, V, vabs##q##e(__a) > vabs##q##e(__b))                             \
    __NEON_VALUE(U, vcale##q##e, V, vabs##q##e(__a) <= vabs##q##e(__b))                            \
    __NEON_VALUE(U, vcalt##q##e, V, vabs##q##e(__a) < vabs##q##e(__b))                             \
    __NEON_ROUND(a, V, U, S, q, e, as_signed, as_unsigned, O, at)                                  \
    __NEON_ROUND(m, V, U, S, q, e, as_signed, as_unsigned, O, at)                                  \
    __NEON_ROUND(n, V, U, S, q, e, as_signed, as_unsigned, O, at)                                  \
    __NEON_ROUND(p, V, U, S, q, e, as_signed, as_unsigned, O, at)                                  \
    __NEON_IMMEDIATE(V##_t, vcvt##q##_n##e##as_signed, S##_t, "scvtf " O(0, at) "," O(1, at))      \
    __NEON_IMMEDIATE(V##_t, vcvt##q##_n##e##as_unsigned, U##_t, "ucvtf " O(0, at) "," O(1, at))    \
    __NEON_IMMEDIATE(S##_t, vcvt##q##_n##as_signed##e, V##_t, "fcvtzs " O(0, at) "," O(1, at))     \
    __NEON_IMMEDIATE(U##_t, vcvt##q##_n##as_unsigned##e, V##_t, "fcvtzu " O(0, at) "," O(1, at))

__NEON_FLOATS(__NEON_ESTIMATES)

#define __NEON_FLOAT_PAIRS(V, s, at)                      \
    __NEON_OP2(vpadd##s, V, "faddp", __NEON_OPERAND, at)  \
    __NEON_OP2(vpmin##s, V, "fminp", __NEON_OPERAND, at)  \
    __NEON_OP2(vpmax##s, V, "fmaxp", __NEON_OPERAND, at)

__NEON_FLOAT_PAIRS(float32x2, _f32, ".2s")
__NEON_FLOAT_PAIRS(float32x4, q_f32, ".4s")
__NEON_FLOAT_PAIRS(float64x2, q_f64, ".2d")

#define __NEON_EXTREME_OF_TWO(name, V, E, s) __NEON E v##name##v##s(V##_t __a) { return vp##name##s(__a, __a)[0]; }
#define __NEON_EXTREMES(name)                                 \
    __NEON_EXTREME_OF_TWO(name, uint32x2, uint32_t, _u32)     \
    __NEON_EXTREME_OF_TWO(name, int32x2, int32_t, _s32)       \
    __NEON_EXTREME_OF_TWO(name, float32x2, float32_t, _f32)   \
    __NEON_EXTREME_OF_TWO(name, float64x2, float64_t, q_f64)  \
    __NEON float32_t v##name##vq_f32(float32x4_t __a) { return v##name##v_f32(vget_low_f32(vp##name##q_f32(__a, __a))); }

__NEON_EXTREMES(min)
__NEON_EXTREMES(max)
