/* The features of a model, and how a document's terms become their values.
 *
 * Plain terms are one block, weighted and normalised as a whole. Each separate field has blocks of
 * its own. With pieces, words and n-grams are normalised apart, and each word also adds its pieces'
 * vector, times its own weight. A word vector is added in the same way. Both are thus linear in the
 * word's weight, so a trained model can fold their weights into the word's (train/folding.c). */
#pragma once

#include "features/pieces.h"
#include "features/weighting.h"
#include "features/word_vectors.h"
#include "text/analyzer.h"

/* Features are numbered from 0: the groups of pieces, the vectors' dimensions, the terms. */
typedef struct feature_block {
    text_settings settings;
    weighting weighting;
    uint32_t first;    /* the feature of the first term */
    string_set terms;  /* a term's id plus `first` is its feature */
    double *factors;   /* by id, if the weighting has any: idf or BNS, in single precision */
    string_list names; /* by id, if the terms are stems that train chose: their commonest words */

    piece_table pieces;
    float unknown_factor; /* of a word that is not among the terms */
    bool is_folded;       /* only such a word needs its pieces */

    const word_vectors *vectors; /* only while training */
} feature_block;

static inline bool has_pieces(const feature_block *b)
{
    return b->pieces.sizes.shortest;
}

static inline bool is_one_block(const feature_block *b)
{
    return !has_pieces(b) && !b->vectors && !strings_count(&b->settings.fields);
}

static inline size_t field_count_of(const feature_block *b)
{
    return MAX(strings_count(&b->settings.fields), 1);
}

static inline size_t term_count_of(const feature_block *b)
{
    return strings_count(&b->terms.list);
}

static inline size_t feature_count(const feature_block *b)
{
    return b->first + term_count_of(b);
}

/* A term as people are shown it, with a NUL after it. */
static inline slice term_name(const feature_block *b, size_t id)
{
    return strings_at(strings_count(&b->names) ? &b->names : &b->terms.list, id);
}

/* Moves the block's memory to another pool, but for that of its settings. */
void block_adopt(pool *owner, feature_block *b);

/* Appends the analyzer's latest terms with their counts, in the order in which they first occur.
 * `scratch` starts empty, and is kept between calls. */
bool count_terms(task *t, const analyzer *a, id_array *scratch, entry_array *out);

typedef enum term_kind { KIND_WORD, KIND_NGRAM, KIND_MARK } term_kind;

/* What a term adds to a vector beside its own feature. */
typedef struct term_link {
    uint32_t first_piece, vector; /* in the links' `pieces`; in the block's vectors, or NO_ID */
    float known;                  /* how much of the term the block knows, from 0 to 1 */
    float vector_share;
    uint16_t piece_count;
    uint8_t field, kind;
} term_link;

/* Ties the terms of a matrix or an analyzer to a block. It starts as zeros. */
typedef struct term_links {
    id_array id_of;       /* the block's id of each, or NO_ID; the caller fills it */
    ARRAY(term_link) all; /* by term; empty if the block's terms are plain words */
    entry_array pieces;
} term_links;

/* Links those of `terms` that have their id by now. */
bool link_terms(task *t, const feature_block *b, const string_list *terms, term_links *links);

/* Links the first `count` of the block's own terms. `links` starts as zeros. */
bool link_own_terms(task *t, const feature_block *b, size_t count, term_links *links);

/* One thread's workspace for making a document's vector. It starts as zeros. */
typedef struct weighted_vector {
    entry_array entries;
    size_t words, known_words; /* distinct; no n-grams or marks */
    bool is_known;             /* some word is known, or lends its pieces or its vector */

    ARRAY(weighted_term) scratch;
    id_array sources;  /* the terms of `scratch`, as places in the document's counts */
    id_array place_of; /* by feature below `first`: its place in `entries` + 1, or 0 */
} weighted_vector;

static inline float known_share(const weighted_vector *v)
{
    return v->words ? (float)v->known_words / (float)v->words : 0;
}

/* A bound on the entries that weigh_terms gives. */
size_t most_entries(const feature_block *b, const term_links *links, sparse_vector counts);

/* Fills `out` for a document that has these counts of the linked terms. */
bool weigh_terms(task *t, const feature_block *b, const term_links *links, sparse_vector counts,
                 weighted_vector *out);

/* After weigh_terms: shares out an amount for each entry of the vector to the terms that made it.
 * `by_count` goes by the places in `counts`. */
void credit_terms(const feature_block *b, const term_links *links, sparse_vector counts,
                  const weighted_vector *v, const double *by_entry, double *by_count);

/* Fills `out` with what a word adds to the features below `first`, if its own has the value 1. */
bool weigh_lent(task *t, const feature_block *b, const term_links *links, uint32_t term,
                weighted_vector *out);
