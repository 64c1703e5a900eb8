// The intrinsics of <arm_neon.h> on seeded lanes. The expected digests come from GCC's own header.
#include "neon.h"

#define MOVES(q, e)                                                                                       \
    MIX(vld2##q##e(in + 1)) MIX(vld3##q##e(in)) MIX(vld4##q##e(in)) MIX(vld1##q##_dup##e(in + 3))         \
    vst1##q##e(out + 1, a); mix(out, sizeof out);                                                         \
    vst2##q##e(out, vld2##q##e(in + 2)); vst1##q##_lane##e(out + 5, b, 0); mix(out, sizeof out);          \
    { __auto_type v = vld3##q##e(in); v.val[1] = c; vst3##q##e(out, v); mix(out, sizeof out); }           \
    { __auto_type v = vld4##q##e(in); v.val[3] = a; vst4##q##e(out, v); mix(out, sizeof out); }           \
    MIX(vdup##q##_n##e(in[2])) MIX(vget##q##_lane##e(b, sizeof b / sizeof *in - 1))                       \
    MIX(vset##q##_lane##e(in[7], a, 0)) MIX(vld1##q##_lane##e(in + 9, a, 0))                              \
    MIX(vcombine##e(vget_high##e(vld1q##e(in)), vget_low##e(vld1q##e(in + 1))))                           \
    MIX(vdup##q##_lane##e(vld1##e(in), 0)) MIX(vreinterpret##q##_p16##e(a))

#define ARITHMETIC(q, e)                                                                                  \
    MOVES(q, e) MIX(vadd##q##e(a, b)) MIX(vsub##q##e(a, b)) MIX(vceq##q##e(a, b)) MIX(vcge##q##e(a, b))   \
    MIX(vcgt##q##e(a, b)) MIX(vcle##q##e(a, b)) MIX(vclt##q##e(a, b)) MIX(vceqz##q##e(a))                 \
    MIX(vbsl##q##e(vcgt##q##e(a, c), b, c))

#define PRODUCTS(q, e)                                                                                    \
    MIX(vmul##q##e(a, b)) MIX(vmla##q##e(a, b, c)) MIX(vmls##q##e(a, b, c)) MIX(vmin##q##e(a, b))         \
    MIX(vmax##q##e(a, b)) MIX(vabd##q##e(a, b))

#define INTEGER(q, e)                                                                                     \
    ARITHMETIC(q, e) MIX(vand##q##e(a, b)) MIX(vorr##q##e(a, b)) MIX(veor##q##e(a, b))                    \
    MIX(vbic##q##e(a, b)) MIX(vorn##q##e(a, b)) MIX(vtst##q##e(a, b)) MIX(vqadd##q##e(a, b))              \
    MIX(vqsub##q##e(a, b)) MIX(vshl##q##_n##e(a, 3)) MIX(vshr##q##_n##e(a, 5))                            \
    MIX(vshr##q##_n##e(a, 8 * sizeof *in))

#define SMALL_INTEGER(q, e)                                                                               \
    INTEGER(q, e) PRODUCTS(q, e) MIX(vmvn##q##e(a)) MIX(vhadd##q##e(a, b)) MIX(vrhadd##q##e(a, b))        \
    MIX(vhsub##q##e(a, b)) MIX(vpadd##q##e(a, b)) MIX(vclz##q##e(a)) MIX(vaddv##q##e(a))                  \
    MIX(vmaxvq##e(vld1q##e(in))) MIX(vminvq##e(vld1q##e(in)))                                             \
    { __auto_type x = vld1##e(in); __auto_type y = vld1##e(in + 8);                                       \
      MIX(vmlal##e(vaddl##e(x, y), x, y)) MIX(vaddw##e(vsubl##e(x, y), x)) }

#define SIGNED(q, e)                                                                                      \
    MIX(vneg##q##e(a)) MIX(vabs##q##e(a)) MIX(vcgez##q##e(a)) MIX(vcgtz##q##e(a)) MIX(vclez##q##e(a))     \
    MIX(vcltz##q##e(a))

#define SIGNED_INTEGER(q, e) SMALL_INTEGER(q, e) SIGNED(q, e) MIX(vshl##q##e(a, vshr##q##_n##e(b, 4)))
#define SIGNED_LONG(q, e) INTEGER(q, e) SIGNED(q, e) MIX(vqmovn##e(vld1q##e(in))) MIX(vshrn_n##e(vld1q##e(in), 9))

#define FLOAT(q, e)                                                                                       \
    ARITHMETIC(q, e) PRODUCTS(q, e) SIGNED(q, e) MIX(vdiv##q##e(a, b)) MIX(vfma##q##e(a, b, c))           \
    MIX(vfms##q##e(a, b, c)) MIX(vsqrt##q##e(vabs##q##e(a))) MIX(vrnd##q##e(a)) MIX(vrnda##q##e(a))       \
    MIX(vrndm##q##e(a)) MIX(vrndn##q##e(a)) MIX(vrndp##q##e(a)) MIX(vminnm##q##e(a, b))                   \
    MIX(vmaxnm##q##e(a, b)) MIX(vmul##q##_n##e(a, in[0])) MIX(vaddvq##e(vld1q##e(in)))

#define SINGLE(q, e)                                                                                      \
    FLOAT(q, e) MIX(vcvt##q##_f32_s32(vcvt##q##_s32_f32(a))) MIX(vcvt##q##_f32_u32(vcvt##q##_u32_f32(a))) \
    MIX(vcvt_f32_f64(vcvt_f64_f32(vld1_f32(in)))) MIX(vcvt_f32_f16(vcvt_f16_f32(vld1q_f32(in))))

#define EVERY_TYPE(F)                                                                                     \
    F(SMALL_INTEGER, uint8_t, _u8) F(SMALL_INTEGER, uint16_t, _u16) F(SMALL_INTEGER, uint32_t, _u32)      \
    F(INTEGER, uint64_t, _u64) F(SIGNED_INTEGER, int8_t, _s8) F(SIGNED_INTEGER, int16_t, _s16)            \
    F(SIGNED_INTEGER, int32_t, _s32) F(SIGNED_LONG, int64_t, _s64) F(MOVES, float16_t, _f16)              \
    F(SINGLE, float32_t, _f32) F(FLOAT, float64_t, _f64) F(MOVES, poly8_t, _p8)

EVERY_TYPE(DEFINE)

int main(void)
{
    EVERY_TYPE(RUN)
}
