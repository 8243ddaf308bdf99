/* Turns a document into the ids of its terms: strips markup, tokenizes, drops short words and stop
 * words, stems, and adds n-grams. Each thread has its own analyzer, and so its own ids.
 *
 * A text's words are looked up as they are spelled, but for the capitals of ASCII. What a spelling
 * becomes is worked out once and cached, which is why folding, stemming and stop lists cost little.
 */
#pragma once

#include "read/document.h"
#include "text/capitals.h"
#include "text/fold.h"
#include "text/run_spellings.h"
#include "text/settings.h"
#include "text/strip.h"
#include "text/word_fold.h"
#include "text/word_scan.h"

/* Why words were left out, for the error message when no term is left. */
enum { DROPPED_SHORT = 1, DROPPED_STOPWORD = 2, DROPPED_STRIPPED = 4, DROPPED_NON_LETTERS = 8 };

typedef struct cached_spelling {
    uint32_t term;   /* encoded as in analyzer.c */
    uint32_t tokens; /* since they were last moved to `spellings` */
} cached_spelling;

typedef ARRAY(bool) flag_array;

typedef struct analyzer {
    const text_settings *settings;
    vocabulary vocabulary; /* also holds what is not a term, such as other spellings */
    id_array terms;        /* of the latest document, with repeats */
    const feature *values; /* for svmlight input, the value of each of `terms`; else NULL */
    unsigned dropped;      /* DROPPED_ bits, of all documents so far */

    /* The user may set `leaves_ngrams` if can_leave_ngrams, and then makes the n-grams of the first
     * `ngram_words` of `terms` itself. That is 0 for a text whose n-grams are among `terms`. */
    bool leaves_ngrams;
    size_t ngram_words;

    /* If the settings ask for them. They are complete after analyzer_gather_spellings. */
    spelling_list spellings;
    capitals capitals;
    tally run_spellings;
    id_array spelled; /* a spelled_word for each of `words`, once those are terms */
    bool counts_runs; /* whether the latest text has `spelled` */
    uint64_t cached_tokens;

    buffer joined; /* the fields of the latest document, if it has several */
    stripper stripper;
    word_scanner scanner; /* for the tokenizer `words` */
    folding folding;      /* for the others */
    unsigned language_traits;
    struct sb_stemmer *stemmer;

    id_array words; /* the ids of the latest text's spellings, and then of their terms */
    id_array edges; /* the start and end of words, plus first_edge */
    uint32_t first_edge;
    bool has_glue;       /* whether any two letters of an unspaced script touch */
    flag_array is_glued; /* if so: whether each of `words` is glued to the one before */
    ARRAY(term_join) joins;
    id_array tagged; /* the terms of the separate fields so far */

    /* For text/marks.c: the next `words` and `is_glued`, and the ids + 1 of the usual marks. */
    id_array marked;
    flag_array marked_glue;
    uint32_t mark_ids[128];

    /* By spelling. */
    ARRAY(cached_spelling) cache;
    ARRAY(bool) is_term;   /* as it stands; `cache` says the same, in eight times the memory */
    id_array folded_cache; /* its word's id + 1, for glued letters */
    id_array pieces_of;    /* where its list starts in `pieces`; NO_ID ends each list */
    id_array pieces, found_pieces;

    /* The caches of text/phrases.c: two by spelling, and one by phrase. */
    ARRAY(uint8_t) kind_of;
    id_array stem_of, term_of_phrase;
} analyzer;

static inline bool can_leave_ngrams(const text_settings *s)
{
    return !s->phrases && !s->has_marks && !strings_count(&s->fields);
}

/* Borrows `settings`. Call analyzer_finish even if this fails. */
bool analyzer_init(task *t, analyzer *a, const text_settings *settings);

/* Completes `spellings`. It must precede analyzer_finish. */
bool analyzer_gather_spellings(task *t, analyzer *a);

/* Frees all but the vocabulary's terms and `spellings`. */
void analyzer_finish(analyzer *a);

/* All the document's fields, with line feeds between them. It lasts until the next document. */
bool analyzer_text(task *t, analyzer *a, const document *d, slice *text);

/* The same after --strip. */
bool analyzer_stripped_text(task *t, analyzer *a, const document *d, slice *text);

/* Fills `terms` and `values`, which last until the next document. */
bool analyze(task *t, analyzer *a, const document *d, text_faults *faults);

static inline bool analyze_text(task *t, analyzer *a, slice text)
{
    return analyze(t, a, &(document){.fields = &text, .field_count = 1}, &(text_faults){0});
}

/* Runs only the tokenizer. Leaves the spellings of the pieces' words in `words`, with NO_ID for an
 * overlong word and PIECE_BREAK between pieces, and adds to `faults`. */
bool analyzer_split(task *t, analyzer *a, const slice *pieces, size_t count, text_faults *faults);

/* The same for one text, and located_word then tells where each word is in it. That costs nothing
 * with the tokenizer `words`; the others take several times as long. */
bool analyzer_locate(task *t, analyzer *a, slice text, text_faults *faults);

/* `index` is a position among the words that analyzer_split or analyzer_locate left. */
static inline slice located_word(const analyzer *a, slice text, size_t index)
{
    const uint32_t *edges = a->edges.items + 2 * index;
    return (slice){text.data + (edges[0] - a->first_edge), edges[1] - edges[0]};
}

static inline bool is_glued_at(const analyzer *a, size_t index)
{
    return a->has_glue && a->is_glued.items[index];
}

/* The word that a spelling stands for, before stemming. It is empty if nothing is left of it, and
 * lies in `room` or in the spelling. */
static inline slice word_of_spelling(const analyzer *a, slice spelling, folded_word *room)
{
    return a->settings->tokenizer == TOKENIZER_WORDS ? fold_word(spelling, a->language_traits, room)
                                                     : spelling;
}

/* The stem of a folded word, or the word itself if it has none that can be a term. It lasts until
 * the analyzer's next use. */
bool analyzer_stem(task *t, analyzer *a, slice word, slice *stem);

/* Appends the terms of the spellings in `words` to `terms`, without pairs or n-grams. */
bool add_single_words(task *t, analyzer *a);

/* Sets `term` to the id of a spelling's term, or to NO_ID if it is dropped. */
bool term_of_spelling(task *t, analyzer *a, uint32_t spelling, uint32_t *term);

/* Adds a spelling that is neither folded nor stemmed. Unless `is_kept`, it may be dropped. */
bool analyzer_add_verbatim(task *t, analyzer *a, slice spelling, bool is_kept, uint32_t *id);

/* Returns DROPPED_SHORT, DROPPED_STOPWORD, or 0 for a word that is kept. */
unsigned why_dropped(const text_settings *s, slice word);

/* An analyzer remembers every word. To bound its memory on an endless stream, restart it when the
 * estimate analyzer_memory has grown by vocabulary_budget. A restart invalidates all ids. */
size_t analyzer_memory(const analyzer *a);
size_t vocabulary_budget(const task *t);
bool analyzer_restart(task *t, analyzer *a);
