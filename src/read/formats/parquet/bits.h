/* Whole numbers as Parquet packs them into bytes and bits. The decoders are false for bytes that
 * are malformed or too few. */
#pragma once

#include "base/byte_order.h"
#include "base/bytes.h"

/* `size` is at most 8. */
static inline uint64_t little_endian(const char *bytes, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return little_endian64(value);
}

/* Takes off `rest` a length in four bytes, and that many bytes. */
static inline bool take_prefixed(slice *rest, slice *bytes)
{
    if (rest->size < 4 || little_endian(rest->data, 4) > rest->size - 4)
        return false;
    *bytes = (slice){rest->data + 4, little_endian(rest->data, 4)};
    *rest = slice_from(*rest, 4 + bytes->size);
    return true;
}

/* The encoding RLE: runs of one number, mixed with runs of numbers that have `width` bits each. */
bool decode_runs(slice in, unsigned width, uint32_t *out, size_t count);

/* Takes DELTA_BINARY_PACKED off `rest`. Each number is written in `size` bytes, the lowest first.
 */
bool decode_deltas(slice *rest, size_t size, void *out, size_t count);
