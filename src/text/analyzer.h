/* Turns a document into the ids of its terms: strips markup, tokenizes, drops short words and stop
 * words, stems, and adds n-grams. Each thread has its own analyzer, and so its own ids. */
#pragma once

#include "read/document.h"
#include "text/fold.h"
#include "text/settings.h"
#include "text/strip.h"
#include "text/vocabulary.h"

/* Why words were left out, for the error message when no term is left. */
enum { DROPPED_SHORT = 1, DROPPED_STOPWORD = 2, DROPPED_STRIPPED = 4, DROPPED_NON_LETTERS = 8 };

typedef struct analyzer {
    const text_settings *settings;
    vocabulary vocabulary; /* also holds words that are not terms, such as unstemmed forms */
    id_array terms;        /* of the latest document, with repeats */
    const feature *values; /* for svmlight input, the value of each of `terms`; else NULL */
    unsigned dropped;      /* DROPPED_ bits, of all documents so far */

    buffer joined; /* the fields of the latest document, if it has several */
    stripper stripper;
    folding folding;
    struct sb_stemmer *stemmer;
    id_array edges, words;       /* the start and end of words; the ids of words */
    size_t words_in_last_window; /* only these words are still in `edges` */
    size_t last_window_start;    /* in the folded text; `edges` counts from there */
    ARRAY(bool) is_glued;        /* whether GLUE joins each of `words` to the one before */
    ARRAY(term_join) joins;
    id_array term_cache; /* by word id: the result of filtering and stemming */
} analyzer;

/* Borrows `settings`. Call analyzer_finish even if this fails. */
bool analyzer_init(task *t, analyzer *a, const text_settings *settings);

/* Frees all but the vocabulary's terms. */
void analyzer_finish(analyzer *a);

/* The text that the analyzer's settings pick from a document: one field, which is empty if the
 * document lacks it, or all with line feeds between them. It lasts until the next document. */
bool analyzer_text(task *t, analyzer *a, const document *d, slice *text);

/* Fills `terms` and `values`, which last until the next document. */
bool analyze(task *t, analyzer *a, const document *d, text_faults *faults);

static inline bool analyze_text(task *t, analyzer *a, slice text)
{
    return analyze(t, a, &(document){.fields = &text, .field_count = 1}, &(text_faults){0});
}

/* Runs only the tokenizer. Leaves the pieces' words in `words`, with NO_ID for an overlong word and
 * PIECE_BREAK between pieces, and adds to `faults`. */
bool analyzer_split(task *t, analyzer *a, const slice *pieces, size_t count, text_faults *faults);

/* `index` is a position among the words that analyzer_split left. */
static inline bool is_glued_at(const analyzer *a, size_t index)
{
    return a->folding.has_glue && a->is_glued.items[index];
}

/* Returns DROPPED_SHORT, DROPPED_STOPWORD, or 0 for a word that is kept. */
unsigned why_dropped(const text_settings *s, slice word);

/* An analyzer remembers every word. To bound its memory on an endless stream, restart it when the
 * estimate analyzer_memory has grown by vocabulary_budget. A restart invalidates all ids. */
size_t analyzer_memory(const analyzer *a);
size_t vocabulary_budget(const task *t);
bool analyzer_restart(task *t, analyzer *a);
