/* Each converts both ways between the processor's byte order and the one that it names. */
#pragma once

#include <stdint.h>

enum { IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

static inline uint16_t little_endian16(uint16_t number)
{
    return IS_BIG_ENDIAN ? __builtin_bswap16(number) : number;
}

static inline uint32_t little_endian32(uint32_t number)
{
    return IS_BIG_ENDIAN ? __builtin_bswap32(number) : number;
}

static inline uint64_t little_endian64(uint64_t number)
{
    return IS_BIG_ENDIAN ? __builtin_bswap64(number) : number;
}

static inline uint32_t big_endian32(uint32_t number)
{
    return __builtin_bswap32(little_endian32(number));
}

static inline uint64_t big_endian64(uint64_t number)
{
    return __builtin_bswap64(little_endian64(number));
}
