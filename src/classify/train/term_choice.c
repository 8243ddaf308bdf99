#include "classify/train/term_choice.h"

#include "base/threads.h"
#include "base/unicode.h"
#include "text/function_words.h"
#include "text/stemmer.h"
#include "text/stemmer_version.h"

/* Beyond these limits, pieces would take many times as long as words. */
static const piece_sizes usual_pieces = {2, 5};
enum {
    SHORT_TEXT = 50, /* distinct words, on average */
    MOST_ENTRIES_WITH_PIECES = 20000000
};

void warn_of_foreign_vectors(task *t, const matrix *m, const word_vectors *vectors)
{
    for (size_t i = 0; i < strings_count(&m->terms); i++)
        if (string_set_find(&vectors->words, strings_at(&m->terms, i)) != NO_ID)
            return;
    warn(t, "--word-vectors has none of the texts' words; is it for their language?");
}

bool read_training(task *t, const input *in, pool *texts, training *tr)
{
    const training_request *r = tr->request;
    text_settings *s = &tr->matrix.settings;
    if (!settings_make(t, &r->terms, s))
        return false;
    if (r->picks_terms || !r->learner || r->pieces.shortest || r->separates_fields) {
        s->ngrams = 1;
        tr->matrix.text_pool = texts;
    }
    word_vectors *vectors = NULL;
    if ((r->word_vectors &&
         (!NEW(t, vectors, 1) || !word_vectors_read(t, r->word_vectors, s, vectors))) ||
        !matrix_read(t, in, LABELS_NEEDED, &tr->matrix))
        return false;
    tr->vectors = vectors;
    if (vectors && !s->is_vectors)
        warn_of_foreign_vectors(t, &tr->matrix, vectors);
    const char *needs_text = r->pieces.shortest    ? "char-ngrams"
                             : r->separates_fields ? "separate-fields"
                             : vectors             ? "word-vectors"
                                                   : NULL;
    return !needs_text || !s->is_vectors ||
           fail_data(t, "--%s needs text, and this input is svmlight vectors", needs_text);
}

bool are_pieces_dear(const training *words)
{
    const matrix *m = &words->matrix;
    uint64_t entries = entry_count(words);
    return entries > SHORT_TEXT * document_count(words) || entries > MOST_ENTRIES_WITH_PIECES ||
           strings_count(&m->class_names) > MANY_CLASSES ||
           (is_large_for_svm(words) && usual_learner(words) != &extreme_svm_learner);
}

typedef struct word_tally {
    const string_list *words;
    uint64_t *tokens;
} word_tally;

static uint64_t tokens_of(const void *context, slice word)
{
    const word_tally *totals = context;
    uint32_t id = strings_search(totals->words, word);
    return id == NO_ID ? 0 : totals->tokens[id];
}

static bool tally_words(task *t, const matrix *m, word_tally *totals, uint64_t *total)
{
    totals->words = &m->terms;
    uint32_t *documents;
    if (!count_term_totals(t, source_of_rows(&(chosen_rows){m, NULL}), &documents, &totals->tokens))
        return false;
    release(documents);
    for (size_t word = 0; word < strings_count(&m->terms); word++)
        *total += totals->tokens[word];
    return true;
}

bool find_stemmer(task *t, const training *words, const char **stem)
{
    const matrix *m = &words->matrix;
    *stem = "";
    if (m->settings.is_vectors || words->vectors || words->request->terms.is_given[SETTING_STEM])
        return true;
    word_tally totals = {0};
    word_counts corpus = {tokens_of, &totals, 0};
    const language *l = named_language(&words->request->terms);
    if (!l && (!tally_words(t, m, &totals, &corpus.tokens) ||
               !guess_language(t, &m->settings, corpus, &l)))
        return false;
    release(totals.tokens);
    *stem = l && has_stemmer(l->name) ? l->name : "";
    return true;
}

bool usual_terms(task *t, const training *words, term_choice *choice)
{
    const learner *l = usual_learner(words);
    const training_request *r = words->request;
    const matrix *m = &words->matrix;
    *choice = (term_choice){r->terms.ngrams, m->settings.stem, r->pieces};
    if (!r->picks_terms || m->settings.is_vectors ||
        (l != &svm_learner && l != &logistic_learner && l != &extreme_svm_learner))
        return true;
    if (r->selection.k)
        return find_stemmer(t, words, &choice->stem);
    /* Held-out trials show that pieces no longer earn their bytes below 300 for each class. */
    bool is_tight = r->max_size && r->max_size < 300 * strings_count(&m->class_names);
    if (is_tight && !are_pieces_dear(words))
        choice->ngrams = 2;
    else if (!are_pieces_dear(words))
        *choice = (term_choice){2, "", usual_pieces};
    return true;
}

bool name_fields(task *t, const matrix *m, size_t count, string_list *names)
{
    if (count == 1)
        warn(t, "--separate-fields has no effect on one text column; --text names several");
    if (count > MOST_FIELDS)
        return fail_data(t, "--separate-fields takes up to %d text columns, and there are %zu",
                         MOST_FIELDS, count);
    string_set usable = {0};
    for (size_t i = 0; i < strings_count(&m->columns.text); i++) {
        slice name = strings_at(&m->columns.text, i);
        if (is_field_name(name) && !string_set_add(t, &usable, name, &(uint32_t){0}))
            return false;
    }
    for (size_t i = 0; i < count && count > 1; i++)
        if (!strings_add(t, names,
                         strings_count(&usable.list) == count ? strings_at(&usable.list, i)
                                                              : slice_of(grouped(i + 1).text)))
            return false;
    return true;
}

bool changes_terms(const training *words, term_choice choice)
{
    const text_settings *s = &words->matrix.settings;
    return choice.ngrams != s->ngrams || strcmp(choice.stem, s->stem) != 0 ||
           choice.pieces.shortest || words->request->separates_fields;
}

bool settings_with_terms(task *t, const training *words, term_choice choice, size_t fields,
                         text_settings *s)
{
    *s = words->matrix.settings;
    bool has_other_stems = strcmp(choice.stem, s->stem) != 0;
    s->ngrams = choice.ngrams;
    s->stem = choice.stem;
    s->has_marks = choice.pieces.shortest && s->tokenizer == TOKENIZER_WORDS;
    return (!has_other_stems || stemmer_version(t, s->stem, &s->stemmer_version)) &&
           (!words->request->separates_fields ||
            name_fields(t, &words->matrix, fields, &s->fields));
}

bool training_with_terms(task *t, const training *words, term_choice choice, training *tr)
{
    const matrix *m = &words->matrix;
    text_settings s;
    if (!training_shrink(t, words, 1, tr))
        return false;
    tr->pieces = choice.pieces;
    if (m->settings.is_vectors) {
        tr->matrix.settings.ngrams = choice.ngrams;
        return true;
    }
    return !changes_terms(words, choice) ||
           (settings_with_terms(t, words, choice, m->rows.items[0].text->field_count, &s) &&
            matrix_reanalyze(t, m, &s, &tr->matrix));
}

typedef struct stem_names {
    const matrix *words;
    const text_settings *settings;
    string_set stems;  /* that the terms have */
    uint32_t *stem_of; /* by word, or NO_ID */
    uint32_t *word_of; /* by stem: its commonest word + 1, or 0 */
} stem_names;

static bool stem_words(void *context, task *t, item_range r)
{
    const stem_names *names = context;
    analyzer a;
    bool ok = analyzer_init(t, &a, names->settings);
    for (size_t word = r.start; word < r.end && ok; word++) {
        slice stem;
        if ((ok = analyzer_stem(t, &a, strings_at(&names->words->terms, word), &stem)))
            names->stem_of[word] = string_set_find(&names->stems, stem);
    }
    analyzer_finish(&a);
    return ok;
}

static bool list_stems(task *t, const feature_block *b, string_set *stems)
{
    for (size_t i = 0; i < term_count_of(b); i++) {
        slice rest = parts_of_term(&b->settings, strings_at(&b->terms.list, i)).text;
        for (slice stem; slice_next_word(&rest, &stem);)
            if (!string_set_add(t, stems, stem, &(uint32_t){0}))
                return false;
    }
    return true;
}

static bool find_commonest_words(task *t, stem_names *names)
{
    enum { WORDS_AN_ITEM = 4096 };
    size_t words = strings_count(&names->words->terms);
    word_tally totals;
    if (!tally_words(t, names->words, &totals, &(uint64_t){0}) || !NEW(t, names->stem_of, words) ||
        !NEW(t, names->word_of, strings_count(&names->stems.list)) ||
        !parallel_ranges(t, NULL, words, WORDS_AN_ITEM, stem_words, names))
        return false;
    for (uint32_t word = 0; word < words; word++) {
        if (names->stem_of[word] == NO_ID)
            continue;
        uint32_t *best = &names->word_of[names->stem_of[word]];
        if (!*best || totals.tokens[word] > totals.tokens[*best - 1])
            *best = word + 1;
    }
    return true;
}

static bool name_term(task *t, const stem_names *names, term_parts term, buffer *name)
{
    name->count = 0;
    if (!buffer_append(t, name, term.tag))
        return false;
    for (slice stem; slice_next_word(&term.text, &stem);) {
        uint32_t word = names->word_of[string_set_find(&names->stems, stem)];
        if ((name->count > term.tag.size && !buffer_append(t, name, slice_of(" "))) ||
            !buffer_append(t, name, word ? strings_at(&names->words->terms, word - 1) : stem))
            return false;
    }
    return true;
}

bool name_stems(task *t, const matrix *words, feature_block *b)
{
    stem_names names = {.words = words, .settings = &b->settings};
    buffer name = {0};
    bool ok = list_stems(t, b, &names.stems) && find_commonest_words(t, &names);
    for (size_t i = 0; i < term_count_of(b) && ok; i++)
        ok = name_term(t, &names, parts_of_term(&b->settings, strings_at(&b->terms.list, i)),
                       &name) &&
             strings_add(t, &b->names, buffer_slice(&name));
    return ok;
}
