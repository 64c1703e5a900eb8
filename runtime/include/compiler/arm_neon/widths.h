/* Part of <arm_neon.h>: operations that widen or narrow their elements. */

/* N has 64 bits and Q 128, of elements whose names end in n. W has 128 bits and H 64, of elements twice as
   wide, whose names end in w. A `_high` form reads or fills the upper half of a Q. */

#define __NEON_LONG(name, N, Q, W, n, sign, n_at, w_at)                                            \
    __NEON_BINARY(W##_t, v##name##n, N##_t, N##_t, sign #name " %0" w_at ",%1" n_at ",%2" n_at)    \
    __NEON W##_t v##name##_high##n(Q##_t __a, Q##_t __b) { return v##name##n(vget_high##n(__a), vget_high##n(__b)); }

#define __NEON_WIDE(name, N, Q, W, n, operator)                                       \
    __NEON W##_t name##n(W##_t __a, N##_t __b) { return __a operator vmovl##n(__b); } \
    __NEON W##_t name##_high##n(W##_t __a, Q##_t __b) { return name##n(__a, vget_high##n(__b)); }

#define __NEON_ACCUMULATE(name, N, Q, W, n, combine, term)                                           \
    __NEON W##_t name##n(W##_t __a, N##_t __b, N##_t __c) { return combine(__a, term##n(__b, __c)); } \
    __NEON W##_t name##_high##n(W##_t __a, Q##_t __b, Q##_t __c) { return combine(__a, term##_high##n(__b, __c)); }

#define __NEON_NARROW(name, N, Q, W, n, w, mnemonic, n_at, w_at)           \
    __NEON_UNARY(N##_t, name##w, W##_t, mnemonic " %0" n_at ",%1" w_at)    \
    __NEON Q##_t name##_high##w(N##_t __r, W##_t __a) { return vcombine##n(__r, name##w(__a)); }

#define __NEON_NARROW_SHIFT(name, N, Q, W, n, w, mnemonic, n_at, w_at)            \
    __NEON_IMMEDIATE(N##_t, name##_n##w, W##_t, mnemonic " %0" n_at ",%1" w_at)   \
    __NEON Q##_t name##_high_n##w(N##_t __r, W##_t __a, int __n) { return vcombine##n(__r, name##_n##w(__a, __n)); }

#define __NEON_UPPER_PART(name, N, Q, W, n, w, n_at, w_at)                                   \
    __NEON_BINARY(N##_t, v##name##w, W##_t, W##_t, #name " %0" n_at ",%1" w_at ",%2" w_at)   \
    __NEON Q##_t v##name##_high##w(N##_t __r, W##_t __a, W##_t __b) { return vcombine##n(__r, v##name##w(__a, __b)); }

#define __NEON_WIDTHS(N, Q, H, W, n, w, sign, n_at, q_at, h_at, w_at)                                   \
    __NEON_UNARY(W##_t, vmovl##n, N##_t, sign "shll %0" w_at ",%1" n_at ",#0")                          \
    __NEON W##_t vmovl_high##n(Q##_t __a) { return vmovl##n(vget_high##n(__a)); }                       \
    __NEON W##_t vshll_n##n(N##_t __a, int __n) { return vshlq_n##w(vmovl##n(__a), __n); }              \
    __NEON W##_t vshll_high_n##n(Q##_t __a, int __n) { return vshll_n##n(vget_high##n(__a), __n); }     \
    __NEON_LONG(addl, N, Q, W, n, sign, n_at, w_at)                                                     \
    __NEON_LONG(subl, N, Q, W, n, sign, n_at, w_at)                                                     \
    __NEON_LONG(mull, N, Q, W, n, sign, n_at, w_at)                                                     \
    __NEON_LONG(abdl, N, Q, W, n, sign, n_at, w_at)                                                     \
    __NEON_WIDE(vaddw, N, Q, W, n, +)                                                                   \
    __NEON_WIDE(vsubw, N, Q, W, n, -)                                                                   \
    __NEON_ACCUMULATE(vmlal, N, Q, W, n, vaddq##w, vmull)                                               \
    __NEON_ACCUMULATE(vmlsl, N, Q, W, n, vsubq##w, vmull)                                               \
    __NEON_ACCUMULATE(vabal, N, Q, W, n, vaddq##w, vabdl)                                               \
    __NEON_UNARY(H##_t, vpaddl##n, N##_t, sign "addlp %0" h_at ",%1" n_at)                              \
    __NEON_UNARY(W##_t, vpaddlq##n, Q##_t, sign "addlp %0" w_at ",%1" q_at)                             \
    __NEON_UPDATE(H##_t, vpadal##n, N##_t, sign "adalp %0" h_at ",%1" n_at)                             \
    __NEON_UPDATE(W##_t, vpadalq##n, Q##_t, sign "adalp %0" w_at ",%1" q_at)                            \
    __NEON __typeof__(vaddvq##w(vdupq_n##w(0))) vaddlv##n(N##_t __a) { return vaddvq##w(vmovl##n(__a)); }   \
    __NEON __typeof__(vaddvq##w(vdupq_n##w(0))) vaddlvq##n(Q##_t __a) { return vaddvq##w(vpaddlq##n(__a)); } \
    __NEON_NARROW(vmovn, N, Q, W, n, w, "xtn", n_at, w_at)                                              \
    __NEON_NARROW(vqmovn, N, Q, W, n, w, sign "qxtn", n_at, w_at)                                       \
    __NEON_NARROW_SHIFT(vshrn, N, Q, W, n, w, "shrn", n_at, w_at)                                       \
    __NEON_NARROW_SHIFT(vrshrn, N, Q, W, n, w, "rshrn", n_at, w_at)                                     \
    __NEON_NARROW_SHIFT(vqshrn, N, Q, W, n, w, sign "qshrn", n_at, w_at)                                \
    __NEON_NARROW_SHIFT(vqrshrn, N, Q, W, n, w, sign "qrshrn", n_at, w_at)                              \
    __NEON_UPPER_PART(addhn, N, Q, W, n, w, n_at, w_at)                                                 \
    __NEON_UPPER_PART(subhn, N, Q, W, n, w, n_at, w_at)                                                 \
    __NEON_UPPER_PART(raddhn, N, Q, W, n, w, n_at, w_at)                                                \
    __NEON_UPPER_PART(rsubhn, N, Q, W, n, w, n_at, w_at)

__NEON_WIDTHS(uint8x8, uint8x16, uint16x4, uint16x8, _u8, _u16, "u", ".8b", ".16b", ".4h", ".8h")
__NEON_WIDTHS(uint16x4, uint16x8, uint32x2, uint32x4, _u16, _u32, "u", ".4h", ".8h", ".2s", ".4s")
__NEON_WIDTHS(uint32x2, uint32x4, uint64x1, uint64x2, _u32, _u64, "u", ".2s", ".4s", ".1d", ".2d")
__NEON_WIDTHS(int8x8, int8x16, int16x4, int16x8, _s8, _s16, "s", ".8b", ".16b", ".4h", ".8h")
__NEON_WIDTHS(int16x4, int16x8, int32x2, int32x4, _s16, _s32, "s", ".4h", ".8h", ".2s", ".4s")
__NEON_WIDTHS(int32x2, int32x4, int64x1, int64x2, _s32, _s64, "s", ".2s", ".4s", ".1d", ".2d")

#define __NEON_TO_UNSIGNED(N, Q, W, n, w, n_at, w_at)                    \
    __NEON_NARROW(vqmovun, N, Q, W, n, w, "sqxtun", n_at, w_at)          \
    __NEON_NARROW_SHIFT(vqshrun, N, Q, W, n, w, "sqshrun", n_at, w_at)   \
    __NEON_NARROW_SHIFT(vqrshrun, N, Q, W, n, w, "sqrshrun", n_at, w_at)

__NEON_TO_UNSIGNED(uint8x8, uint8x16, int16x8, _u8, _s16, ".8b", ".8h")
__NEON_TO_UNSIGNED(uint16x4, uint16x8, int32x4, _u16, _s32, ".4h", ".4s")
__NEON_TO_UNSIGNED(uint32x2, uint32x4, int64x2, _u32, _s64, ".2s", ".2d")

/* Long products with a scalar or one lane. */
#define __NEON_BY_ONE(name, N, Q, W, E, n, dup, parameters, arguments)                                         \
    __NEON W##_t name##_n##n(__NEON_LIST parameters, E __x) { return name##n(__NEON_LIST arguments, dup(__x)); } \
    __NEON_LANE(W, name, N, Q, n, dup, parameters, arguments)

#define __NEON_LONG_BY_ONE(product, add, subtract, N, Q, W, E, n)                             \
    __NEON_BY_ONE(product, N, Q, W, E, n, vdup_n##n, (N##_t __a), (__a))                      \
    __NEON_BY_ONE(product##_high, N, Q, W, E, n, vdupq_n##n, (Q##_t __a), (__a))              \
    __NEON_BY_ONE(add, N, Q, W, E, n, vdup_n##n, (W##_t __a, N##_t __b), (__a, __b))          \
    __NEON_BY_ONE(add##_high, N, Q, W, E, n, vdupq_n##n, (W##_t __a, Q##_t __b), (__a, __b))  \
    __NEON_BY_ONE(subtract, N, Q, W, E, n, vdup_n##n, (W##_t __a, N##_t __b), (__a, __b))     \
    __NEON_BY_ONE(subtract##_high, N, Q, W, E, n, vdupq_n##n, (W##_t __a, Q##_t __b), (__a, __b))

__NEON_LONG_BY_ONE(vmull, vmlal, vmlsl, uint16x4, uint16x8, uint32x4, uint16_t, _u16)
__NEON_LONG_BY_ONE(vmull, vmlal, vmlsl, uint32x2, uint32x4, uint64x2, uint32_t, _u32)
__NEON_LONG_BY_ONE(vmull, vmlal, vmlsl, int16x4, int16x8, int32x4, int16_t, _s16)
__NEON_LONG_BY_ONE(vmull, vmlal, vmlsl, int32x2, int32x4, int64x2, int32_t, _s32)

#define __NEON_DOUBLING(N, Q, W, E, n, w, n_at, w_at)              \
    __NEON_LONG(qdmull, N, Q, W, n, "s", n_at, w_at)               \
    __NEON_ACCUMULATE(vqdmlal, N, Q, W, n, vqaddq##w, vqdmull)     \
    __NEON_ACCUMULATE(vqdmlsl, N, Q, W, n, vqsubq##w, vqdmull)     \
    __NEON_LONG_BY_ONE(vqdmull, vqdmlal, vqdmlsl, N, Q, W, E, n)

__NEON_DOUBLING(int16x4, int16x8, int32x4, int16_t, _s16, _s32, ".4h", ".4s")
__NEON_DOUBLING(int32x2, int32x4, int64x2, int32_t, _s32, _s64, ".2s", ".2d")

__NEON_LONG(mull, poly8x8, poly8x16, poly16x8, _p8, "p", ".8b", ".8h")
__NEON_OP2(vmul_p8, poly8x8, "pmul", __NEON_OPERAND, ".8b")
__NEON_OP2(vmulq_p8, poly8x16, "pmul", __NEON_OPERAND, ".16b")
