/* Integer arithmetic (C17 7.22.6), bit search and network byte order. */
#include "../internal.h"
#include <arpa/inet.h>

int abs(int value) {
    return value < 0 ? -(unsigned)value : (unsigned)value;
}

long labs(long value) {
    return value < 0 ? -(unsigned long)value : (unsigned long)value;
}
ALIAS(llabs, labs);
ALIAS(imaxabs, labs);

div_t div(int dividend, int divisor) {
    return (div_t){dividend / divisor, dividend % divisor};
}

ldiv_t ldiv(long dividend, long divisor) {
    return (ldiv_t){dividend / divisor, dividend % divisor};
}
ALIAS(lldiv, ldiv);
ALIAS(imaxdiv, ldiv);

int ffs(int value) {
    return value ? __builtin_ctz(value) + 1 : 0;
}

int ffsl(long value) {
    return value ? __builtin_ctzl(value) + 1 : 0;
}
ALIAS(ffsll, ffsl);

uint16_t htons(uint16_t value) {
    return __builtin_bswap16(value);
}
ALIAS(ntohs, htons);

uint32_t htonl(uint32_t value) {
    return __builtin_bswap32(value);
}
ALIAS(ntohl, htonl);
