#include "read/formats/parquet/bits.h"

#include "read/formats/parquet/thrift.h"

/* The number at `index` among those of `width` bits, up to 64, that `in` is known to hold. */
static inline uint64_t packed_at(slice in, size_t index, unsigned width)
{
    size_t byte = index * width / 8;
    unsigned shift = index * width % 8;
    uint64_t bits = in.size - byte >= 8 ? little_endian(in.data + byte, 8)
                                        : little_endian(in.data + byte, in.size - byte);
    bits >>= shift;
    if (shift + width > 64)
        bits |= (uint64_t)(uint8_t)in.data[byte + 8] << (64 - shift);
    return width < 64 ? bits & ((UINT64_C(1) << width) - 1) : bits;
}

bool decode_runs(slice in, unsigned width, uint32_t *out, size_t count)
{
    for (size_t run; count; out += run, count -= run) {
        uint64_t header;
        if (width > 32 || !take_varint(&in, &header) || header > UINT32_MAX)
            return false;
        bool is_packed = header & 1;
        run = MIN(count, is_packed ? header / 2 * 8 : header / 2);
        size_t size = ((is_packed ? run : 1) * width + 7) / 8; /* the last may lack its padding */
        if (size > in.size)
            return false;
        if (is_packed) {
            for (size_t i = 0; i < run; i++)
                out[i] = (uint32_t)packed_at(in, i, width);
        } else {
            uint32_t value = (uint32_t)little_endian(in.data, size);
            for (size_t i = 0; i < run; i++)
                out[i] = value;
        }
        in = slice_from(in, size);
    }
    return true;
}

static void put_little_endian(uint64_t value, size_t size, void *out, size_t index)
{
    value = little_endian64(value);
    memcpy((char *)out + index * size, &value, size);
}

bool decode_deltas(slice *rest, size_t size, void *out, size_t count)
{
    uint64_t block, miniblocks, total;
    int64_t first;
    if (!take_varint(rest, &block) || !take_varint(rest, &miniblocks) ||
        !take_varint(rest, &total) || !take_zigzag(rest, &first) || total != count ||
        block > UINT32_MAX || !miniblocks || miniblocks > block || block % (miniblocks * 8))
        return false;
    uint64_t value = (uint64_t)first;
    size_t miniblock = block / miniblocks;
    if (count)
        put_little_endian(value, size, out, 0);
    for (size_t done = 1; done < count;) {
        int64_t least;
        if (!take_zigzag(rest, &least) || rest->size < miniblocks)
            return false;
        const char *widths = rest->data;
        *rest = slice_from(*rest, miniblocks);
        for (size_t m = 0; m < miniblocks && done < count; m++) {
            unsigned width = (uint8_t)widths[m];
            size_t run = MIN(miniblock, count - done);
            if (width > 64 || (run * width + 7) / 8 > rest->size)
                return false;
            for (size_t i = 0; i < run; i++) {
                value += (uint64_t)least + packed_at(*rest, i, width);
                put_little_endian(value, size, out, done++);
            }
            *rest = slice_from(*rest, MIN(rest->size, miniblock / 8 * width));
        }
    }
    return true;
}
