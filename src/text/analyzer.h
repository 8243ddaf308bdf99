/* From a text to the ids of its terms. Each thread has its own analyzer. */
#pragma once

#include "read/document.h"
#include "text/fold.h"
#include "text/settings.h"
#include "text/strip.h"
#include "text/vocabulary.h"

/* Why words were left out; for the error when nothing is left. */
enum { DROPPED_SHORT = 1, DROPPED_STOPWORD = 2, DROPPED_STRIPPED = 4, DROPPED_NON_LETTERS = 8 };

typedef struct analyzer {
    const text_settings *settings;
    vocabulary vocabulary; /* also holds words that are not terms, such as unstemmed forms */
    id_array terms;        /* of the latest document, with repeats */
    const feature *values; /* of a vector, by place in `terms`; NULL after a text */
    unsigned dropped;

    buffer joined; /* the fields of the latest document, if it has several */
    stripper stripper;
    folding folding;
    struct sb_stemmer *stemmer;
    id_array edges, words;
    size_t words_in_last_window; /* those that `edges` still holds */
    size_t last_window_start;    /* in the folded text; `edges` counts from there */
    ARRAY(bool) is_glued;        /* by position in `words`: to the word before */
    ARRAY(term_join) joins;
    id_array fates; /* by id: what filtering and stemming make of a word */
} analyzer;

/* analyzer_finish is due even if this fails. */
bool analyzer_init(task *t, analyzer *a, const text_settings *settings);

/* Frees all but the vocabulary's terms. */
void analyzer_finish(analyzer *a);

/* The text that the analyzer's settings pick from a document: one field, which is empty if the
 * document lacks it, or all with line feeds between them. It lasts until the next document. */
bool analyzer_text(task *t, analyzer *a, const document *d, slice *text);

/* Fills `terms` and `values`. */
bool analyze(task *t, analyzer *a, const document *d, text_faults *faults);

static inline bool analyze_text(task *t, analyzer *a, slice text)
{
    return analyze(t, a, &(document){.fields = &text, .field_count = 1}, &(text_faults){0});
}

/* Only the tokenizer: leaves the pieces' words in `words`, with NO_ID for an overlong one and
 * PIECE_BREAK between pieces, and adds to the faults. */
bool analyzer_split(task *t, analyzer *a, const slice *pieces, size_t count, text_faults *faults);

/* Of the words that analyzer_split left. */
static inline bool is_glued_at(const analyzer *a, size_t index)
{
    return a->folding.has_glue && a->is_glued.items[index];
}

/* A DROPPED_ bit, or 0. */
unsigned why_dropped(const text_settings *s, slice word);

/* An analyzer remembers each word that it meets. For an endless stream to take bounded memory, it
 * must start afresh when this rough measure has grown by a thread's room for new words. */
size_t analyzer_memory(const analyzer *a);
size_t vocabulary_budget(const task *t);
bool analyzer_restart(task *t, analyzer *a);
