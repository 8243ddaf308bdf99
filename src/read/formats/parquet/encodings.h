/* Turns the bytes of a page into its entries and values, which can be read in any order. */
#pragma once

#include "read/formats/parquet/page.h"

enum {
    ENCODING_PLAIN,
    ENCODING_PLAIN_DICTIONARY = 2,
    ENCODING_RLE,
    ENCODING_DELTA_BINARY_PACKED = 5,
    ENCODING_DELTA_LENGTH_BYTE_ARRAY,
    ENCODING_DELTA_BYTE_ARRAY,
    ENCODING_RLE_DICTIONARY,
    ENCODING_BYTE_STREAM_SPLIT
};

static inline bool uses_dictionary(const page *p)
{
    return p->type != PAGE_DICTIONARY &&
           (p->encoding == ENCODING_PLAIN_DICTIONARY || p->encoding == ENCODING_RLE_DICTIONARY);
}

/* The values may point into `bytes`. */
bool decode_page(task *t, page *p, slice bytes);

/* Fails. */
bool refuse_encoding(task *t, const page *p);
