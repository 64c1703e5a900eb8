// Permutations, tables, saturation, widths and extensions of <arm_neon.h>. The expected digests come from GCC's own header.
#include "neon.h"

#define LANES (sizeof a / sizeof *in)
#define BITS (8 * sizeof *in)
#define LOW(e) vld1##e(in + 5)
#define WHOLE(e) vld1q##e(in + 23)

#define GROUPS(q, e)                                                                                        \
    MIX(vext##q##e(a, b, LANES - 1)) MIX(vcopy##q##_lane##q##e(a, 0, b, LANES - 1))                         \
    MIX(vld1##q##e##_x3(in + 1)) MIX(vld4##q##_dup##e(in)) MIX(vld2##q##_lane##e(in + 50, vld2##q##e(in), 0)) \
    vst1##q##e##_x2(out + 1, vld2##q##e(in)); vst3##q##_lane##e(out + 40, vld3##q##e(in), LANES - 1);       \
    mix(out, sizeof out);

#define PAIRS(q, e) GROUPS(q, e) MIX(vzip##q##e(a, b)) MIX(vuzp##q##e(a, b)) MIX(vtrn##q##e(a, b)) MIX(vrev64##q##e(a))

#define SHIFTS(q, e, s)                                                                                     \
    MIX(vqshl##q##_n##e(a, 2)) MIX(vrshr##q##_n##e(a, BITS)) MIX(vsli##q##_n##e(a, b, 3))                   \
    MIX(vsri##q##_n##e(a, b, 5)) MIX(vsra##q##_n##e(a, b, 1)) MIX(vrsra##q##_n##e(a, b, 7))                 \
    MIX(vqshl##q##e(a, vdup##q##_n##s(3))) MIX(vrshl##q##e(a, vdup##q##_n##s(-3)))                          \
    MIX(vqrshl##q##e(a, vdup##q##_n##s(-1))) MIX(veor3q##e(WHOLE(e), vld1q##e(in), vld1q##e(in + 1)))       \
    MIX(vbcaxq##e(WHOLE(e), vld1q##e(in), vld1q##e(in + 1)))

#define SMALL(q, e, s)                                                                                      \
    PAIRS(q, e) SHIFTS(q, e, s) MIX(vpmin##q##e(a, b)) MIX(vpmax##q##e(a, b)) MIX(vcls##q##e(a))            \
    MIX(vaba##q##e(a, b, c)) MIX(vpaddl##q##e(a)) MIX(vpadal##q##e(vpaddl##q##e(b), a))                     \
    MIX(vaddlv##q##e(a)) MIX(vminv##q##e(a)) MIX(vmaxv##q##e(a))                                            \
    {                                                                                                       \
        __auto_type x = WHOLE(e);                                                                           \
        __auto_type y = vld1q##e(in);                                                                       \
        __auto_type sum = vaddl_high##e(x, y);                                                              \
        MIX(sum) MIX(vsubl_high##e(x, y)) MIX(vmovl_high##e(x)) MIX(vshll_high_n##e(x, 3))                  \
        MIX(vshll_n##e(LOW(e), BITS)) MIX(vaddw_high##e(sum, x)) MIX(vsubw_high##e(sum, x))                 \
        MIX(vmlal_high##e(sum, x, y)) MIX(vmlsl_high##e(sum, x, y)) MIX(vabal_high##e(sum, x, y))           \
    }

#define NARROWING(e)                                                                                        \
    {                                                                                                       \
        __auto_type x = WHOLE(e);                                                                           \
        __auto_type y = vld1q##e(in);                                                                       \
        __auto_type low = vmovn##e(y);                                                                      \
        MIX(vqmovn_high##e(low, x)) MIX(vshrn_high_n##e(low, x, 1)) MIX(vrshrn_n##e(x, BITS / 2))           \
        MIX(vqshrn_n##e(x, BITS / 2 - 1)) MIX(vqrshrn_n##e(x, BITS / 2)) MIX(vaddhn##e(x, y))               \
        MIX(vsubhn##e(x, y)) MIX(vraddhn##e(x, y)) MIX(vrsubhn_high##e(low, x, y))                          \
    }

#define SATURATING(q, e) MIX(vqabs##q##e(a)) MIX(vqneg##q##e(a)) MIX(vqshlu##q##_n##e(a, 1))
#define TO_UNSIGNED(e) MIX(vqmovun##e(WHOLE(e))) MIX(vqshrun_n##e(WHOLE(e), 7)) MIX(vqrshrun_n##e(WHOLE(e), BITS / 2))

#define BY_LANE(q, e) \
    MIX(vmul##q##_lane##e(a, LOW(e), 1)) MIX(vmla##q##_laneq##e(a, b, WHOLE(e), 3)) MIX(vmls##q##_lane##e(a, b, LOW(e), 0))

#define LONG_BY_LANE(product, add, subtract, e)                                                     \
    {                                                                                               \
        __auto_type x = product##_n##e(LOW(e), in[1]);                                              \
        MIX(x) MIX(product##_high_lane##e(WHOLE(e), LOW(e), 1)) MIX(add##_laneq##e(x, LOW(e), WHOLE(e), 2)) \
        MIX(add##_high_n##e(x, WHOLE(e), in[2])) MIX(subtract##_lane##e(x, LOW(e), LOW(e), 1))      \
        MIX(subtract##_high_laneq##e(x, WHOLE(e), WHOLE(e), 0))                                     \
    }

#define MIDDLE(q, e, s) SMALL(q, e, s) NARROWING(e) BY_LANE(q, e) LONG_BY_LANE(vmull, vmlal, vmlsl, e)
#define SIGNED_MIDDLE(q, e)                                                                         \
    MIDDLE(q, e, e) SATURATING(q, e) TO_UNSIGNED(e) LONG_BY_LANE(vqdmull, vqdmlal, vqdmlsl, e)      \
    MIX(vqdmulh##q##_n##e(a, in[0])) MIX(vqrdmulh##q##_lane##e(a, LOW(e), 1))

/* Some of the indices lie beyond each table. */
#define TABLES(q, e)                                                                                \
    MIX(vrbit##q##e(a)) MIX(vrev16##q##e(a)) MIX(vrev32##q##e(a))                                   \
    {                                                                                               \
        __auto_type i = vand##q##_u8(vld1##q##_u8((uint8_t *)in + 9), vdup##q##_n_u8(127 >> trial % 4)); \
        __auto_type j = (__typeof__(LOW(e)))vand_u8(vld1_u8((uint8_t *)in), vdup_n_u8(63 >> trial % 3)); \
        MIX(vqtbl1##q##e(WHOLE(e), i)) MIX(vqtbx1##q##e(a, WHOLE(e), i)) MIX(vqtbl2##q##e(vld2q##e(in), i)) \
        MIX(vqtbx3##q##e(a, vld3q##e(in), i)) MIX(vqtbl4##q##e(vld4q##e(in), i))                    \
        MIX(vtbl1##e(LOW(e), j)) MIX(vtbx2##e(LOW(e), vld2##e(in), j)) MIX(vtbl3##e(vld3##e(in), j)) \
        MIX(vtbx3##e(LOW(e), vld3##e(in), j)) MIX(vtbx4##e(LOW(e), vld4##e(in), j))                 \
    }

#define FLOAT(q, e, s, u)                                                                           \
    MIX(vrecpe##q##e(a)) MIX(vrecps##q##e(a, b)) MIX(vrsqrte##q##e(vabs##q##e(a))) MIX(vrsqrts##q##e(a, b)) \
    MIX(vrndi##q##e(a)) MIX(vrndx##q##e(a)) MIX(vcage##q##e(a, b)) MIX(vcagt##q##e(a, b))           \
    MIX(vcale##q##e(a, b)) MIX(vcalt##q##e(a, b)) MIX(vcvta##q##s##e(a)) MIX(vcvtm##q##s##e(a))     \
    MIX(vcvtn##q##u##e(a)) MIX(vcvtp##q##u##e(a)) MIX(vcvt##q##_n##e##s(vcvt##q##_n##s##e(a, 3), 5)) \
    MIX(vcvt##q##_n##e##u(vcvt##q##_n##u##e(a, 3), 1)) MIX(vfma##q##_laneq##e(a, b, WHOLE(e), 1))   \
    MIX(vfms##q##_lane##e(a, b, LOW(e), 0)) MIX(vpaddq##e(WHOLE(e), vld1q##e(in)))                  \
    MIX(vminvq##e(WHOLE(e))) MIX(vmaxvq##e(WHOLE(e)))

#define U8(q, e)                                                                                    \
    SMALL(q, e, _s8) TABLES(q, e) MIX(vdot##q##_u32(vdup##q##_n_u32(in[0]), a, b))                  \
    MIX(vaesmcq_u8(vaeseq_u8(WHOLE(e), vld1q_u8(in)))) MIX(vaesimcq_u8(vaesdq_u8(WHOLE(e), vld1q_u8(in))))
#define U16(q, e) MIDDLE(q, e, _s16) MIX(vrev32##q##e(a))
#define U32(q, e)                                                                                   \
    MIDDLE(q, e, _s32)                                                                              \
    {                                                                                               \
        uint32x4_t x = WHOLE(e), y = vld1q_u32(in), z = vld1q_u32(in + 4);                          \
        MIX(vsha1cq_u32(x, in[9], y)) MIX(vsha1mq_u32(x, in[9], y)) MIX(vsha1pq_u32(x, in[9], y))   \
        MIX(vsha1h_u32(in[9])) MIX(vsha1su1q_u32(vsha1su0q_u32(x, y, z), y)) MIX(vsha256hq_u32(x, y, z)) \
        MIX(vsha256h2q_u32(x, y, z)) MIX(vsha256su1q_u32(vsha256su0q_u32(x, y), y, z))              \
    }
#define U64(q, e)                                                                                   \
    GROUPS(q, e) SHIFTS(q, e, _s64) NARROWING(e) MIX(vzip2q_u64(WHOLE(e), vld1q_u64(in)))           \
    MIX(vpaddq_u64(WHOLE(e), vld1q_u64(in))) MIX(vreinterpretq_u8_p128(vmull_p64(in[0], in[1])))    \
    MIX(vrax1q_u64(WHOLE(e), vld1q_u64(in))) MIX(vxarq_u64(WHOLE(e), vld1q_u64(in), 11))            \
    MIX(vmull_high_p64(vreinterpretq_p64_u64(WHOLE(e)), vld1q_p64((poly64_t *)in)))
#define S8(q, e) SMALL(q, e, e) SATURATING(q, e) TABLES(q, e) MIX(vdot##q##_s32(vdup##q##_n_s32(in[0]), a, b))
#define S64(q, e) GROUPS(q, e) SHIFTS(q, e, e) NARROWING(e) SATURATING(q, e) TO_UNSIGNED(e)
#define F32(q, e) PAIRS(q, e) FLOAT(q, e, _s32, _u32) BY_LANE(q, e)
#define F64(q, e) GROUPS(q, e) FLOAT(q, e, _s64, _u64)
#define P8(q, e) PAIRS(q, e) MIX(vmul##q##e(a, b)) MIX(vmull_high##e(WHOLE(e), vld1q##e(in)))

#define EVERY_TYPE(F)                                                                               \
    F(U8, uint8_t, _u8) F(U16, uint16_t, _u16) F(U32, uint32_t, _u32) F(U64, uint64_t, _u64)        \
    F(S8, int8_t, _s8) F(SIGNED_MIDDLE, int16_t, _s16) F(SIGNED_MIDDLE, int32_t, _s32)              \
    F(S64, int64_t, _s64) F(F32, float32_t, _f32) F(F64, float64_t, _f64) F(P8, poly8_t, _p8)

EVERY_TYPE(DEFINE)

int main(void)
{
    EVERY_TYPE(RUN)
}
