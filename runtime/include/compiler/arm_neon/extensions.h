/* Part of <arm_neon.h>: instructions that only some processors have. */

__NEON_UPDATE(uint8x16_t, vaeseq_u8, uint8x16_t, "aese %0.16b,%1.16b")
__NEON_UPDATE(uint8x16_t, vaesdq_u8, uint8x16_t, "aesd %0.16b,%1.16b")
__NEON_OP1(vaesmcq_u8, uint8x16, "aesmc", __NEON_OPERAND, ".16b")
__NEON_OP1(vaesimcq_u8, uint8x16, "aesimc", __NEON_OPERAND, ".16b")

#define __NEON_SHA1(name)                                                                      \
    __NEON uint32x4_t v##name##q_u32(uint32x4_t __state, uint32_t __e, uint32x4_t __words)     \
    {                                                                                          \
        __asm__(#name " %q0,%s1,%2.4s" : "+w"(__state) : "w"(vdupq_n_u32(__e)), "w"(__words)); \
        return __state;                                                                        \
    }

__NEON_SHA1(sha1c)
__NEON_SHA1(sha1m)
__NEON_SHA1(sha1p)
__NEON uint32_t vsha1h_u32(uint32_t __e) { return __e << 30 | __e >> 2; }
__NEON_UPDATE2(uint32x4_t, vsha1su0q_u32, uint32x4_t, uint32x4_t, "sha1su0 %0.4s,%1.4s,%2.4s")
__NEON_UPDATE(uint32x4_t, vsha1su1q_u32, uint32x4_t, "sha1su1 %0.4s,%1.4s")
__NEON_UPDATE2(uint32x4_t, vsha256hq_u32, uint32x4_t, uint32x4_t, "sha256h %q0,%q1,%2.4s")
__NEON_UPDATE2(uint32x4_t, vsha256h2q_u32, uint32x4_t, uint32x4_t, "sha256h2 %q0,%q1,%2.4s")
__NEON_UPDATE(uint32x4_t, vsha256su0q_u32, uint32x4_t, "sha256su0 %0.4s,%1.4s")
__NEON_UPDATE2(uint32x4_t, vsha256su1q_u32, uint32x4_t, uint32x4_t, "sha256su1 %0.4s,%1.4s,%2.4s")

__NEON poly128_t vmull_high_p64(poly64x2_t __a, poly64x2_t __b)
{
    __asm__("pmull2 %0.1q,%1.2d,%2.2d" : "=w"(__a) : "w"(__a), "w"(__b));
    return (poly128_t)__a;
}
__NEON poly128_t vmull_p64(poly64_t __a, poly64_t __b) { return vmull_high_p64(vdupq_n_p64(__a), vdupq_n_p64(__b)); }
__NEON poly128_t vldrq_p128(const poly128_t *__p) { return *__p; }
__NEON void vstrq_p128(poly128_t *__p, poly128_t __a) { *__p = __a; }

#define __NEON_WHOLE(unused, Whole, whole, D, Q, e)                      \
    __NEON Whole vreinterpretq##whole##e(Q##_t __a) { return (Whole)__a; } \
    __NEON Q##_t vreinterpretq##e##whole(Whole __a) { return (Q##_t)__a; }

__NEON_SOURCES(__NEON_WHOLE, , poly128_t, _p128)

__NEON_UPDATE2(uint32x2_t, vdot_u32, uint8x8_t, uint8x8_t, "udot %0.2s,%1.8b,%2.8b")
__NEON_UPDATE2(uint32x4_t, vdotq_u32, uint8x16_t, uint8x16_t, "udot %0.4s,%1.16b,%2.16b")
__NEON_UPDATE2(int32x2_t, vdot_s32, int8x8_t, int8x8_t, "sdot %0.2s,%1.8b,%2.8b")
__NEON_UPDATE2(int32x4_t, vdotq_s32, int8x16_t, int8x16_t, "sdot %0.4s,%1.16b,%2.16b")

/* SHA-3's logic, from instructions that every processor has. */
#define __NEON_THREE_WAY(V, U, S, E, q, e, sign, O, at)                                           \
    __NEON V##_t veor3##q##e(V##_t __a, V##_t __b, V##_t __c) { return __a ^ __b ^ __c; }         \
    __NEON V##_t vbcax##q##e(V##_t __a, V##_t __b, V##_t __c) { return __a ^ (__b & ~__c); }

__NEON_SMALL_INTEGERS(__NEON_THREE_WAY)
__NEON_LONG_INTEGERS(__NEON_THREE_WAY)
__NEON uint64x2_t vrax1q_u64(uint64x2_t __a, uint64x2_t __b) { return __a ^ (__b << 1 | __b >> 63); }
__NEON uint64x2_t vxarq_u64(uint64x2_t __a, uint64x2_t __b, int __n)
{
    return (__a ^ __b) >> __n | (__a ^ __b) << (-__n & 63);
}
