/* libstemmer does not tell its version, and Snowball changes its algorithms now and then. So a
 * stored file records a fingerprint of how the stemmer treats some words: a few bits for each of
 * the common ones, to tell how much has changed, and a hash of all. */
#pragma once

#include "base/string_list.h"

/* 0 if there is no such stemmer. */
bool stemmer_version(task *t, const char *algorithm, uint64_t *version);

/* Takes the stemmer of the stored file `path`. Replaces it with the one that now behaves most like
 * it, if that has another name, and warns of how much still differs. */
bool stemmer_match_stored(task *t, const char *path, const char **algorithm, uint64_t *version);

/* For terms that were stored without a fingerprint: that of Snowball 2, unless they show that they
 * are from Snowball 3's Dutch. 0 if Snowball 2 lacks the algorithm. */
uint64_t stemmer_presume_version(const char *algorithm, const string_list *terms);
