/* The wording around chosen words of a document, as hashes that are equal where it repeats. A text
 * is cut into segments at line ends, stops, colons, brackets and dashes. A word's contexts are its
 * segment, if that is short, and else each run of a few words that has it. */
#pragma once

#include "corpus/matrix.h"
#include "text/analyzer.h"

/* In a document's fields, joined and stripped. */
typedef struct text_place {
    uint32_t start, size;
} text_place;

typedef struct word_context {
    uint64_t hash;
    uint32_t term;
    text_place place;
} word_context;

typedef struct known_spelling {
    uint64_t hash; /* 0 until it is known; all numbers have the same */
    uint32_t term; /* or NO_ID */
} known_spelling;

/* One thread's workspace. */
typedef struct context_finder {
    analyzer analyzer;
    string_list terms;
    ARRAY(known_spelling) spellings;
    ARRAY(known_spelling) words; /* of the latest document */
    buffer pair;
    ARRAY(word_context) found;
} context_finder;

/* `terms` is sorted. Call analyzer_finish on the analyzer even if this fails. */
bool context_finder_init(task *t, context_finder *f, const text_settings *settings,
                         string_list terms);

/* Fills `found` for the terms whose place in `is_wanted` is not 0. */
bool find_contexts(task *t, context_finder *f, const row_text *text, const uint32_t *is_wanted);

/* Appends the line that has the place, or if that is long, the place alone. */
bool quote_context(task *t, context_finder *f, const row_text *text, text_place place, buffer *out);
