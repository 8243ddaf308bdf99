/* Snowball's stemmers, on slices. */
#pragma once

#include "base/bytes.h"

#include <libstemmer.h>

bool has_stemmer(const char *language);

/* A stored file may name a language that this build lacks. */
bool stemmer_open(task *t, const char *language, struct sb_stemmer **stemmer);

/* The stem lasts until the stemmer's next use. It has NULL data when out of memory. */
static inline slice stem_of(struct sb_stemmer *stemmer, slice word)
{
    const sb_symbol *stem = sb_stemmer_stem(stemmer, (const sb_symbol *)word.data, (int)word.size);
    return (slice){(const char *)stem, stem ? (size_t)sb_stemmer_length(stemmer) : 0};
}
