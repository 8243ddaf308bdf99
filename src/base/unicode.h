/* Whole-string Unicode operations, for labels and names. Documents go through text/fold.h. */
#pragma once

#include "base/bytes.h"

/* Decodes the first character and returns its size. An invalid byte has size 1 and code -1. */
size_t utf8_next(slice s, int32_t *code);

/* The length of the longest valid start of `s`. */
size_t utf8_valid_size(slice s);

size_t utf8_length(slice s);

/* Drops white space and invisible characters of any script at both ends. */
slice utf8_trim(slice s);

/* Replace `out` with the NFC form of `s`, or its case-folded NFKC form. Text that is invalid,
 * or longer than 1,024 bytes, is copied. */
bool utf8_compose(task *t, slice s, buffer *out);
bool utf8_fold_case(task *t, slice s, buffer *out);

static inline bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The first place at or after `at` where a character starts. */
size_t character_start(slice text, size_t at);
