/* Unpacks Google's Snappy format, which pandas and Spark write by default. It is a run of elements,
 * each a literal or a copy of earlier output. On text this is nearly twice as fast as Debian 12's
 * library, which calls memmove for every element. */
#pragma once

#include "base/bytes.h"

/* False unless `in` is sound, and unpacks to exactly `size` bytes. */
bool snappy_unpack(slice in, char *out, size_t size);
