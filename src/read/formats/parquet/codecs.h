/* The ways in which a Parquet page may be compressed. */
#pragma once

#include "base/bytes.h"

enum { CODEC_NONE };

typedef enum codec_result { CODEC_OK, CODEC_DAMAGED, CODEC_OUT_OF_MEMORY } codec_result;

bool is_known_codec(int64_t codec);

/* The bytes must unpack to exactly `size`. Both sizes are below 2 GiB. */
codec_result codec_unpack(int64_t codec, slice in, char *out, size_t size);
