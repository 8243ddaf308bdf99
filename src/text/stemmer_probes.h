/* The words that stemmers are known by. Stored files depend on them, so they can never change. */
#pragma once

#include <stdint.h>

enum { COMMON_PROBES = 16 };

typedef struct stemmer_probes {
    const char *language;
    const char *common; /* COMMON_PROBES everyday words, most of them inflected */
    const char *rare;   /* words that one of Snowball's releases changed */
} stemmer_probes;

/* NULL for a language that has none. */
const stemmer_probes *probes_of(const char *language);

/* Today's fingerprint for one of the older kind, if it is known which library made it; else 0. */
uint64_t known_fingerprint(const char *algorithm, uint64_t older);

/* 0 if it is not known. */
uint64_t fingerprint_in_snowball(unsigned major, const char *algorithm);
