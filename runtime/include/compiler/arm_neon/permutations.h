/* Part of <arm_neon.h>: moving lanes between vectors, and between several vectors and memory. */

#define __NEON_LOAD_AT(i) __v.val[i] = ((const __typeof__(__v.val[0]) *)(const void *)__p)[i];
#define __NEON_STORE_AT(i) ((__typeof__(__v.val[0]) *)(void *)__p)[i] = __v.val[i];
#define __NEON_LOAD_LANE(i) __v.val[i][__i] = __p[i];
#define __NEON_STORE_LANE(i) __p[i] = __v.val[i][__i];

#define __NEON_GROUP(T, E, q, e, n)                                                                        \
    __NEON T vld1##q##e##_x##n(const E *__p) { T __v; __NEON_JOIN##n(__NEON_LOAD_AT) return __v; }            \
    __NEON void vst1##q##e##_x##n(E *__p, T __v) { __NEON_JOIN##n(__NEON_STORE_AT) }                          \
    __NEON T vld##n##q##_lane##e(const E *__p, T __v, int __i) { __NEON_JOIN##n(__NEON_LOAD_LANE) return __v; } \
    __NEON void vst##n##q##_lane##e(E *__p, T __v, int __i) { __NEON_JOIN##n(__NEON_STORE_LANE) }             \
    __NEON T vld##n##q##_dup##e(const E *__p)                                                                 \
    {                                                                                                         \
        T __v;                                                                                                \
        for (int __i = 0; __i < n; __i++)                                                                     \
            __v.val[__i] = vdup##q##_n##e(__p[__i]);                                                          \
        return __v;                                                                                           \
    }

#define __NEON_BYTES ".8b"
#define __NEON_BYTESq ".16b"

#define __NEON_GROUPS(V, U, E, q, e, at, stride, splat)                                  \
    __NEON_GROUP(V##x2_t, E, q, e, 2)                                                 \
    __NEON_GROUP(V##x3_t, E, q, e, 3)                                                 \
    __NEON_GROUP(V##x4_t, E, q, e, 4)                                                 \
    __NEON V##_t vcopy##q##_lane##q##e(V##_t __a, int __i, V##_t __b, int __j)           \
    {                                                                                    \
        return vset##q##_lane##e(__b[__j], __a, __i);                                    \
    }                                                                                    \
    __NEON V##_t vext##q##e(V##_t __a, V##_t __b, int __n)                               \
    {                                                                                    \
        __asm__("ext %0" __NEON_BYTES##q ",%1" __NEON_BYTES##q ",%2" __NEON_BYTES##q ",%3" \
            : "=w"(__a) : "w"(__a), "w"(__b), "i"(__n * sizeof(E)));                     \
        return __a;                                                                      \
    }

#define __NEON_PAIR(name, V, s, at)                                                                    \
    __NEON_OP2(v##name##1##s, V, #name "1", __NEON_OPERAND, at)                                        \
    __NEON_OP2(v##name##2##s, V, #name "2", __NEON_OPERAND, at)                                        \
    __NEON V##x2_t v##name##s(V##_t __a, V##_t __b)                                                    \
    {                                                                                                  \
        return __extension__(V##x2_t){{v##name##1##s(__a, __b), v##name##2##s(__a, __b)}};             \
    }

#define __NEON_PAIRS(V, U, E, q, e, at, stride, splat) \
    __NEON_PAIR(zip, V, q##e, at) __NEON_PAIR(uzp, V, q##e, at) __NEON_PAIR(trn, V, q##e, at)

__NEON_SEVERAL_LANES(__NEON_GROUPS)
__NEON_ONE_LANE(__NEON_GROUPS)
__NEON_SEVERAL_LANES(__NEON_PAIRS)

/* For the 64-bit vector D and the 128-bit vector Q. */
#define __NEON_BOTH(name, D, Q, e, d_at, q_at)               \
    __NEON_OP1(v##name##e, D, #name, __NEON_OPERAND, d_at)   \
    __NEON_OP1(v##name##q##e, Q, #name, __NEON_OPERAND, q_at)

#define __NEON_REVERSALS(T, t)                                  \
    __NEON_BOTH(rbit, T##8x8, T##8x16, t##8, ".8b", ".16b")     \
    __NEON_BOTH(rev16, T##8x8, T##8x16, t##8, ".8b", ".16b")    \
    __NEON_BOTH(rev32, T##8x8, T##8x16, t##8, ".8b", ".16b")    \
    __NEON_BOTH(rev64, T##8x8, T##8x16, t##8, ".8b", ".16b")    \
    __NEON_BOTH(rev32, T##16x4, T##16x8, t##16, ".4h", ".8h")   \
    __NEON_BOTH(rev64, T##16x4, T##16x8, t##16, ".4h", ".8h")

__NEON_REVERSALS(uint, _u)
__NEON_REVERSALS(int, _s)
__NEON_REVERSALS(poly, _p)
__NEON_BOTH(rev64, uint32x2, uint32x4, _u32, ".2s", ".4s")
__NEON_BOTH(rev64, int32x2, int32x4, _s32, ".2s", ".4s")
__NEON_BOTH(rev64, float32x2, float32x4, _f32, ".2s", ".4s")

/* A table of n vectors must lie in consecutive registers. */
#define __NEON_PIN(i) register __typeof__(__t.val[0]) __t##i __asm__("v" #i) = __t.val[i];
#define __NEON_PINNED(i, constraint) constraint(__t##i)
#define __NEON_LOOK_UP(V, U, Q, q, e, n, last)                                                        \
    __NEON V##_t vqtbx##n##q##e(V##_t __a, Q##x##n##_t __t, U##_t __i)                                \
    {                                                                                                 \
        __NEON_JOIN##n(__NEON_PIN)                                                                    \
        __asm__("tbx %0" __NEON_BYTES##q ",{v0.16b-" last ".16b},%1" __NEON_BYTES##q                  \
            : "+w"(__a) : "w"(__i), __NEON_EACH##n(__NEON_PINNED, "w"));                              \
        return __a;                                                                                   \
    }                                                                                                 \
    __NEON V##_t vqtbl##n##q##e(Q##x##n##_t __t, U##_t __i) { return vqtbx##n##q##e(vdup##q##_n##e(0), __t, __i); }

#define __NEON_LOOK_UPS(V, U, Q, q, e)                                                                         \
    __NEON_BINARY(V##_t, vqtbl1##q##e, Q##_t, U##_t, "tbl %0" __NEON_BYTES##q ",{%1.16b},%2" __NEON_BYTES##q)  \
    __NEON_UPDATE2(V##_t, vqtbx1##q##e, Q##_t, U##_t, "tbx %0" __NEON_BYTES##q ",{%1.16b},%2" __NEON_BYTES##q) \
    __NEON_LOOK_UP(V, U, Q, q, e, 2, "v1")                                                                     \
    __NEON_LOOK_UP(V, U, Q, q, e, 3, "v2")                                                                     \
    __NEON_LOOK_UP(V, U, Q, q, e, 4, "v3")

#define __NEON_KEEP_BEYOND(D, T, e, n)                                           \
    __NEON D##_t vtbx##n##e(D##_t __a, T __t, D##_t __i)                         \
    {                                                                            \
        return vbsl##e((uint8x8_t)((uint8x8_t)__i < 8 * n), vtbl##n##e(__t, __i), __a); \
    }

/* A table of 64-bit vectors is one of 128-bit vectors, padded with zeros. */
#define __NEON_TABLES(D, Q, e)                                                                                    \
    __NEON_LOOK_UPS(D, uint8x8, Q, , e)                                                                           \
    __NEON_LOOK_UPS(Q, uint8x16, Q, q, e)                                                                         \
    __NEON D##_t vtbl1##e(D##_t __t, D##_t __i) { return vqtbl1##e(vcombine##e(__t, vdup_n##e(0)), (uint8x8_t)__i); } \
    __NEON D##_t vtbl2##e(D##x2_t __t, D##_t __i)                                                                 \
    {                                                                                                             \
        return vqtbl1##e(vcombine##e(__t.val[0], __t.val[1]), (uint8x8_t)__i);                                    \
    }                                                                                                             \
    __NEON D##_t vtbl4##e(D##x4_t __t, D##_t __i)                                                                 \
    {                                                                                                             \
        Q##x2_t __wide = {{vcombine##e(__t.val[0], __t.val[1]), vcombine##e(__t.val[2], __t.val[3])}};            \
        return vqtbl2##e(__wide, (uint8x8_t)__i);                                                                 \
    }                                                                                                             \
    __NEON D##_t vtbl3##e(D##x3_t __t, D##_t __i)                                                                 \
    {                                                                                                             \
        return vtbl4##e(__extension__(D##x4_t){{__t.val[0], __t.val[1], __t.val[2], vdup_n##e(0)}}, __i);         \
    }                                                                                                             \
    __NEON_KEEP_BEYOND(D, D##_t, e, 1)                                                                            \
    __NEON_KEEP_BEYOND(D, D##x2_t, e, 2)                                                                          \
    __NEON_KEEP_BEYOND(D, D##x3_t, e, 3)                                                                          \
    __NEON_KEEP_BEYOND(D, D##x4_t, e, 4)

__NEON_TABLES(uint8x8, uint8x16, _u8)
__NEON_TABLES(int8x8, int8x16, _s8)
__NEON_TABLES(poly8x8, poly8x16, _p8)
