#include "text/stemmer_version.h"

#include "base/random.h"
#include "base/wording.h"
#include "text/stemmer.h"
#include "text/stemmer_probes.h"

/* From the lowest bit up: the kind, a hash of all the stems, and the bits of each common word. */
enum { KIND_MASK = 3, OF_BEHAVIOUR = 2, HASH_BITS = 16, WORD_BITS = 3 };
_Static_assert(HASH_BITS + COMMON_PROBES * WORD_BITS == 64, "a fingerprint is one number");

/* Adds the stems to `hash`, and shifts some bits of each into `bits`. */
static bool hash_stems(task *t, const char *algorithm, const char *words, uint64_t *hash,
                       uint64_t *bits)
{
    struct sb_stemmer *stemmer;
    if (!stemmer_open(t, algorithm, &stemmer))
        return false;
    bool ok = true;
    for (slice rest = slice_of(words), word; ok && slice_next_word(&rest, &word);) {
        slice stem = stem_of(stemmer, word);
        if ((ok = stem.data || fail_memory(t))) {
            *hash = hash_bytes(stem, *hash);
            *bits = *bits << WORD_BITS | hash_bytes(stem, 0) >> (64 - WORD_BITS);
        }
    }
    sb_stemmer_delete(stemmer);
    return ok;
}

/* The older kind is odd. It hashes the list of languages, which grows with most releases, and a few
 * stems. Files of version 1 have it, and so do languages without probes. */
static bool library_fingerprint(task *t, const char *algorithm, uint64_t *version)
{
    uint64_t hash = 0;
    for (const char **name = sb_stemmer_list(); *name; name++)
        hash = hash_bytes(slice_of(*name), hash);
    bool ok = hash_stems(t, algorithm,
                         "added emergency evening geologist lateral organization pasted skies "
                         "universal aufeinanderfolgenden naturellement canciones основания",
                         &hash, &(uint64_t){0});
    *version = hash | 1;
    return ok;
}

bool stemmer_version(task *t, const char *algorithm, uint64_t *version)
{
    *version = 0;
    if (!has_stemmer(algorithm))
        return true;
    const stemmer_probes *probes = probes_of(stemmed_language(algorithm));
    if (!probes)
        return library_fingerprint(t, algorithm, version);
    uint64_t hash = 0;
    uint64_t bits = 0;
    if (!hash_stems(t, algorithm, probes->common, &hash, &bits) ||
        !hash_stems(t, algorithm, probes->rare, &hash, &(uint64_t){0}))
        return false;
    *version = bits << HASH_BITS | (hash >> (64 - HASH_BITS) & ~(uint64_t)KIND_MASK) | OF_BEHAVIOUR;
    return true;
}

/* How far two stemmers are apart. Past RARE_WORDS_DIFFER, each step is one common word. */
enum { SAME, RARE_WORDS_DIFFER, NOT_COMPARABLE = RARE_WORDS_DIFFER + COMMON_PROBES + 1 };

static unsigned distance_between(uint64_t a, uint64_t b)
{
    if (a == b && a)
        return SAME;
    if ((a & KIND_MASK) != OF_BEHAVIOUR || (b & KIND_MASK) != OF_BEHAVIOUR)
        return NOT_COMPARABLE;
    unsigned distance = RARE_WORDS_DIFFER;
    for (uint64_t bits = (a ^ b) >> HASH_BITS; bits; bits >>= WORD_BITS)
        distance += bits % (1 << WORD_BITS) != 0;
    return distance;
}

/* Replaces a fingerprint of the older kind, if its library is this one or a known one. */
static bool renew_fingerprint(task *t, const char *algorithm, uint64_t *version)
{
    uint64_t own = 0;
    if (*version % 2 && has_stemmer(algorithm) && !library_fingerprint(t, algorithm, &own))
        return false;
    if (own && own == *version)
        return stemmer_version(t, algorithm, version);
    uint64_t known = known_fingerprint(algorithm, *version);
    *version = known ? known : *version;
    return true;
}

#define OTHER_VERSION "%s was made with another version of the stemmer"

static void warn_of_distance(task *t, const char *path, const char *algorithm, unsigned distance)
{
    phrase name = shown(slice_of(stemmed_language(algorithm)));
    unsigned words = distance - RARE_WORDS_DIFFER;
    if (distance == NOT_COMPARABLE)
        warn(t, OTHER_VERSION ", and does not tell how many terms differ; make it again to be sure",
             shown_path(path).text);
    else if (distance == RARE_WORDS_DIFFER)
        warn(t,
             OTHER_VERSION ", so a few terms may differ; all %d common %s words keep their stems",
             shown_path(path).text, COMMON_PROBES, name.text);
    else if (distance != SAME)
        warn(t,
             OTHER_VERSION ": at least %u of %d common %s words now stem differently, so %s of its "
                           "terms will not match; make it again",
             shown_path(path).text, words, COMMON_PROBES, name.text, words > 2 ? "many" : "some");
}

bool stemmer_match_stored(task *t, const char *path, const char **algorithm, uint64_t *version)
{
    uint64_t own;
    if (!renew_fingerprint(t, *algorithm, version) || !stemmer_version(t, *algorithm, &own))
        return false;
    unsigned distance = distance_between(*version, own);
    const char *other = other_stemmer(*algorithm);
    if (distance != SAME && other) {
        if (!stemmer_version(t, other, &own))
            return false;
        if (distance_between(*version, own) < distance) {
            notify(t, "%s was made with the stemmer that this libstemmer calls %s, so that is used",
                   shown_path(path).text, other);
            *algorithm = other;
            distance = distance_between(*version, own);
        }
    }
    warn_of_distance(t, path, *algorithm, distance);
    return true;
}

static bool is_consonant(char c)
{
    return c && strchr("bcdfghjklmnpqrstvwxz", c);
}

/* As "maar" does. Porter's Dutch stemmer always makes such a vowel single. */
static bool ends_with_long_vowel(slice term)
{
    if (term.size < 4)
        return false;
    const char *end = slice_end(term) - 4;
    return is_consonant(end[0]) && end[1] == end[2] && slice_has(slice_of("aeou"), end[1]) &&
           is_consonant(end[3]);
}

uint64_t stemmer_presume_version(const char *algorithm, const string_list *terms)
{
    for (size_t i = 0; strcmp(algorithm, "dutch") == 0 && i < strings_count(terms); i++)
        if (ends_with_long_vowel(strings_at(terms, i)))
            return fingerprint_in_snowball(3, algorithm);
    return fingerprint_in_snowball(2, algorithm);
}
