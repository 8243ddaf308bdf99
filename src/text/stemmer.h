/* Snowball's stemmers, from libstemmer. A stemmer serves one thread. */
#pragma once

#include "base/bytes.h"

#include <errno.h>
#include <libstemmer.h>

/* Returns the language that --stem names, in lower case, or NULL with a usage error. */
const char *stemmer_language(task *t, const char *typed);

bool has_stemmer(const char *algorithm);

/* The language that the algorithm is for, which is nearly always its own name. */
const char *stemmed_language(const char *algorithm);

/* The name that the algorithm may have in another version of the library, or NULL. */
const char *other_stemmer(const char *algorithm);

/* Whether --stem agrees with a stored file. The name that the file was made under still does. */
bool may_name_stemmer(const char *given, const char *stored);

/* Fails if this build lacks the language, as a stored file may ask. End with sb_stemmer_delete. */
bool stemmer_open(task *t, const char *algorithm, struct sb_stemmer **stemmer);

/* The stem lasts until the stemmer's next use. It has NULL data when out of memory. */
static inline slice stem_of(struct sb_stemmer *stemmer, slice word)
{
    errno = 0;
    const sb_symbol *stem = sb_stemmer_stem(stemmer, (const sb_symbol *)word.data, (int)word.size);
    if (!stem && errno != ENOMEM) /* a fault of the algorithm, as of Snowball 2's Greek */
        return word;
    return (slice){(const char *)stem, stem ? (size_t)sb_stemmer_length(stemmer) : 0};
}
