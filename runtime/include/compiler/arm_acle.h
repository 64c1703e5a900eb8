/* The CRC32 and bit-manipulation intrinsics of the Arm C Language Extensions. */
#ifndef _ARM_ACLE_H
#define _ARM_ACLE_H

#include <stdint.h>

#define __ACLE_INLINE static __inline__ __attribute__((__always_inline__))

#define __ACLE_CRC(name, Data, instruction)                                \
    __ACLE_INLINE uint32_t name(uint32_t __crc, Data __data)               \
    {                                                                      \
        __asm__(instruction : "=r"(__crc) : "r"(__crc), "r"(__data));      \
        return __crc;                                                      \
    }

/* These need a processor with the extension: -march=armv8-a+crc. */
__ACLE_CRC(__crc32b, uint8_t, "crc32b %w0, %w1, %w2")
__ACLE_CRC(__crc32h, uint16_t, "crc32h %w0, %w1, %w2")
__ACLE_CRC(__crc32w, uint32_t, "crc32w %w0, %w1, %w2")
__ACLE_CRC(__crc32d, uint64_t, "crc32x %w0, %w1, %x2")
__ACLE_CRC(__crc32cb, uint8_t, "crc32cb %w0, %w1, %w2")
__ACLE_CRC(__crc32ch, uint16_t, "crc32ch %w0, %w1, %w2")
__ACLE_CRC(__crc32cw, uint32_t, "crc32cw %w0, %w1, %w2")
__ACLE_CRC(__crc32cd, uint64_t, "crc32cx %w0, %w1, %x2")

#define __ACLE_UNARY(name, Result, Word, instruction) \
    __ACLE_INLINE Result name(Word __x)               \
    {                                                 \
        __asm__(instruction : "=r"(__x) : "r"(__x));  \
        return (Result)__x;                           \
    }

#define __ACLE_BITS(suffix, Word, operands, rotate)                          \
    __ACLE_UNARY(__clz##suffix, unsigned, Word, "clz " operands)             \
    __ACLE_UNARY(__cls##suffix, unsigned, Word, "cls " operands)             \
    __ACLE_UNARY(__rbit##suffix, Word, Word, "rbit " operands)               \
    __ACLE_UNARY(__rev##suffix, Word, Word, "rev " operands)                 \
    __ACLE_UNARY(__rev16##suffix, Word, Word, "rev16 " operands)             \
    __ACLE_INLINE Word __ror##suffix(Word __x, uint32_t __count)             \
    {                                                                        \
        __asm__("ror " operands rotate : "=r"(__x) : "r"(__x), "r"(__count)); \
        return __x;                                                          \
    }

__ACLE_BITS(, uint32_t, "%w0, %w1", ", %w2")
__ACLE_BITS(l, unsigned long, "%x0, %x1", ", %x2")
__ACLE_BITS(ll, uint64_t, "%x0, %x1", ", %x2")

#endif
