// flags: -march=armv8-a+crc
// <arm_acle.h>. The CRCs of "123456789" are the published check values of CRC-32 and CRC-32C.
#include <arm_acle.h>

#define CHECK(condition) if (!(condition)) return __LINE__

int main(void)
{
    CHECK(~__crc32b(__crc32d(~0U, 0x3837363534333231), '9') == 0xcbf43926);
    CHECK(~__crc32b(__crc32h(__crc32h(__crc32w(~0U, 0x34333231), 0x3635), 0x3837), '9') == 0xcbf43926);
    CHECK(~__crc32cb(__crc32cd(~0U, 0x3837363534333231), '9') == 0xe3069283);
    CHECK(~__crc32cb(__crc32ch(__crc32ch(__crc32cw(~0U, 0x34333231), 0x3635), 0x3837), '9') == 0xe3069283);
    CHECK(__clz(0) == 32 && __clzll(1) == 63 && __cls(-1) == 31 && __rbit(1) == 0x80000000);
    CHECK(__rev(0x01020304) == 0x04030201 && __rev16(0x01020304) == 0x02010403 && __rorl(3, 1) == 0x8000000000000001);
    return 0;
}
