#include "read/formats/parquet/codecs.h"

#include "base/byte_order.h"
#include "read/formats/parquet/snappy.h"

#include <brotli/decode.h>
#include <lz4.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static codec_result result_of(bool is_whole, bool is_out_of_memory)
{
    return is_whole ? CODEC_OK : is_out_of_memory ? CODEC_OUT_OF_MEMORY : CODEC_DAMAGED;
}

static codec_result unpack_snappy(slice in, char *out, size_t size)
{
    return result_of(snappy_unpack(in, out, size), false);
}

/* A page may have several gzip members. */
static codec_result unpack_gzip(slice in, char *out, size_t size)
{
    enum { ANY_HEADER = 32 };
    z_stream z = {.next_in = (const Bytef *)in.data,
                  .avail_in = (uInt)in.size,
                  .next_out = (Bytef *)out,
                  .avail_out = (uInt)size};
    int status = inflateInit2(&z, MAX_WBITS + ANY_HEADER);
    while (status == Z_OK && (status = inflate(&z, Z_FINISH)) == Z_STREAM_END && z.avail_in)
        status = inflateReset(&z);
    inflateEnd(&z);
    return result_of(status == Z_STREAM_END && !z.avail_out, status == Z_MEM_ERROR);
}

static codec_result unpack_brotli(slice in, char *out, size_t size)
{
    BrotliDecoderState *decoder = BrotliDecoderCreateInstance(NULL, NULL, NULL);
    if (!decoder)
        return CODEC_OUT_OF_MEMORY;
    BrotliDecoderResult result = BrotliDecoderDecompressStream(
        decoder, &in.size, &(const uint8_t *){(const uint8_t *)in.data}, &size,
        &(uint8_t *){(uint8_t *)out}, NULL);
    BrotliDecoderErrorCode code = BrotliDecoderGetErrorCode(decoder);
    BrotliDecoderDestroyInstance(decoder);
    return result_of(result == BROTLI_DECODER_RESULT_SUCCESS && !size,
                     code <= BROTLI_DECODER_ERROR_ALLOC_CONTEXT_MODES &&
                         code >= BROTLI_DECODER_ERROR_ALLOC_BLOCK_TYPE_TREES);
}

static codec_result unpack_zstd(slice in, char *out, size_t size)
{
    size_t got = ZSTD_decompress(out, size, in.data, in.size);
    return result_of(got == size, ZSTD_getErrorCode(got) == ZSTD_error_memory_allocation);
}

static codec_result unpack_lz4(slice in, char *out, size_t size)
{
    return result_of(LZ4_decompress_safe(in.data, out, (int)in.size, (int)size) == (int)size,
                     false);
}

static bool take_big_endian(slice *rest, size_t most, size_t *value)
{
    uint32_t bytes;
    if (rest->size < sizeof bytes)
        return false;
    memcpy(&bytes, rest->data, sizeof bytes);
    *rest = slice_from(*rest, sizeof bytes);
    *value = big_endian32(bytes);
    return *value <= most;
}

/* Each of Hadoop's blocks has its unpacked size, and then pieces that each have their packed one.
 */
static bool unpack_hadoop_blocks(slice in, char *out, size_t size)
{
    for (size_t block = 0, piece; size; in = slice_from(in, piece)) {
        if ((!block && !take_big_endian(&in, size, &block)) ||
            !take_big_endian(&in, in.size - 4, &piece))
            return false;
        int got = LZ4_decompress_safe(in.data, out, (int)piece, (int)block);
        if (got < 0)
            return false;
        out += got;
        block -= (size_t)got;
        size -= (size_t)got;
    }
    return !in.size;
}

/* Some writers gave this codec's number to a bare block. */
static codec_result unpack_hadoop_lz4(slice in, char *out, size_t size)
{
    return unpack_hadoop_blocks(in, out, size) ? CODEC_OK : unpack_lz4(in, out, size);
}

/* By the format's numbers. The gaps are no compression, and LZO. */
static codec_result (*const codecs[])(slice in, char *out, size_t size) = {
    NULL,          unpack_snappy,     unpack_gzip, NULL,
    unpack_brotli, unpack_hadoop_lz4, unpack_zstd, unpack_lz4};

bool is_known_codec(int64_t codec)
{
    return codec == CODEC_NONE || ((uint64_t)codec < COUNT_OF(codecs) && codecs[codec]);
}

codec_result codec_unpack(int64_t codec, slice in, char *out, size_t size)
{
    return size ? codecs[codec](in, out, size) : CODEC_OK;
}
