/* Conversions from and to network byte order. Sockets need --sysroot. */
#ifndef _ARPA_INET_H
#define _ARPA_INET_H 1

#include <stdint.h>

uint16_t htons(uint16_t);
uint16_t ntohs(uint16_t);
uint32_t htonl(uint32_t);
uint32_t ntohl(uint32_t);

#endif
