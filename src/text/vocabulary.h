/* A hash table from terms to ids, which count from 0 in order of arrival. It is not thread-safe. */
#pragma once

#include "base/string_list.h"
#include "simd/word_slot.h"

enum { LONGEST_WORD = 255 };

typedef struct vocabulary {
    string_list terms;
    word_slot *slots; /* may be released once only `terms` is needed */
    unsigned slot_bits;
    size_t overlong_words; /* seen so far */
} vocabulary;

bool vocabulary_init(task *t, vocabulary *v);

/* Looks up or adds the words that kernels.find_words found. An overlong one gets NO_ID. */
bool vocabulary_add_words(task *t, vocabulary *v, const uint8_t *folded, const uint32_t *edges,
                          size_t count, uint32_t *ids);

bool vocabulary_add(task *t, vocabulary *v, slice word, uint32_t *id);

/* The key of a word in a list, with its id there. */
word_slot vocabulary_key(const string_list *words, uint32_t id);

/* Looks up or adds the words that have these keys, however long, and sets ids[key.id] for each. A
 * vocabulary that is used only so may start as all zeros. */
bool vocabulary_add_keys(task *t, vocabulary *v, const string_list *words, const word_slot *keys,
                         size_t count, uint32_t *ids);

/* Fills an empty vocabulary with the words whose ids are `chosen`: distinct, and none overlong. */
bool vocabulary_fill(task *t, vocabulary *v, const string_list *words, const id_array *chosen);

/* The term made of two others, with a space between them unless they are glued. */
typedef struct term_join {
    uint32_t left, right;
    bool is_glued;
} term_join;

bool vocabulary_add_joins(task *t, vocabulary *v, const term_join *joins, size_t count,
                          uint32_t *ids);
