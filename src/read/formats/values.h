/* Typed values as the text of a cell, so that all formats with types spell them alike. Each result
 * lies in `out`. A missing value has NULL data. */
#pragma once

#include "base/bytes.h"

enum { VALUE_SIZE = 96 };

slice boolean_text(bool value);
slice integer_text(int64_t value, char out[static VALUE_SIZE]);
slice unsigned_text(uint64_t value, char out[static VALUE_SIZE]);

/* With the fewest digits that read back as the value, in its own precision. A whole number has no
 * fraction, and NaN is missing, as it is to pandas. */
slice real_text(double value, bool is_single, char out[static VALUE_SIZE]);

/* `big_endian` is a two's complement integer of at most 32 bytes, and `scale` is from 0 to 76. */
slice decimal_text(slice big_endian, unsigned scale, char out[static VALUE_SIZE]);

/* 2024-01-31, 18:05:00 and both with a space between. Days and ticks count from the start of 1970.
 * `per_second` is a power of ten up to 10^9; a fraction of a second is shown unless it is 0. */
slice date_text(int32_t days, char out[static VALUE_SIZE]);
slice time_text(uint64_t ticks, int64_t per_second, char out[static VALUE_SIZE]);
slice timestamp_text(int64_t ticks, int64_t per_second, char out[static VALUE_SIZE]);
