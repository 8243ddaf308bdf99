#include "text/analyzer.h"

#include "base/unicode.h"
#include "text/stemmer.h"

/* Words are found and looked up a window at a time, so that their edges stay in the L1 cache. */
enum { WINDOW = 2048 };

/* The values of term_cache. A word that is kept has its term's id plus FIRST_TERM. */
enum { NOT_CACHED, WORD_DROPPED, FIRST_TERM };

bool analyzer_init(task *t, analyzer *a, const text_settings *settings)
{
    *a = (analyzer){.settings = settings};
    return (!*settings->stem || stemmer_open(t, settings->stem, &a->stemmer)) &&
           vocabulary_init(t, &a->vocabulary) && folding_init(t, &a->folding, settings->tokenizer);
}

void analyzer_finish(analyzer *a)
{
    if (a->stemmer)
        sb_stemmer_delete(a->stemmer);
    release(a->vocabulary.slots);
    folding_release(&a->folding);
    array_release(&a->terms);
    array_release(&a->words);
    array_release(&a->joins);
    array_release(&a->term_cache);
    array_release(&a->edges);
    array_release(&a->is_glued);
    array_release(&a->joined);
    array_release(&a->stripper.results[0]);
    array_release(&a->stripper.results[1]);
    *a = (analyzer){
        .settings = a->settings, .vocabulary.terms = a->vocabulary.terms, .dropped = a->dropped};
}

bool analyzer_restart(task *t, analyzer *a)
{
    analyzer_finish(a);
    strings_release(&a->vocabulary.terms);
    return analyzer_init(t, a, a->settings);
}

size_t analyzer_memory(const analyzer *a)
{
    return 2 * a->vocabulary.terms.bytes.count + 128 * strings_count(&a->vocabulary.terms);
}

size_t vocabulary_budget(const task *t)
{
    return MIN(t->memory->budget->limit / t->job->threads / 8, 128 << 20);
}

static bool add_window(task *t, analyzer *a, const uint8_t *window, size_t size, size_t most_edges)
{
    const folding *f = &a->folding;
    if (!array_reserve(t, &a->edges, most_edges + KERNEL_SLACK))
        return false;
    size_t count = f->kernels->find_words(window, size, f->floor, a->edges.items);
    size_t done = a->words.count;
    if (!array_reserve(t, &a->words, done + count + 1) ||
        !vocabulary_add_words(t, &a->vocabulary, window, a->edges.items, count,
                              a->words.items + done))
        return false;
    a->words.count += a->words_in_last_window = count;
    if (!f->has_glue)
        return true;
    if (!array_reserve(t, &a->is_glued, done + count))
        return false;
    for (size_t i = 0; i < count; i++)
        a->is_glued.items[done + i] = window[a->edges.items[2 * i] - 1] == GLUE;
    return true;
}

static bool find_words(task *t, analyzer *a)
{
    const uint8_t *folded = a->folding.folded.items;
    size_t size = a->folding.folded.count;
    a->words.count = 0;
    for (size_t start = 0, end; start < size; start = end) {
        size_t most_edges = WINDOW;
        for (end = MIN(start + WINDOW, size); folded[end] > ' '; end++)
            most_edges += folded[end] == '\'' ? 2 : 0; /* only an apostrophe can split this run */
        a->last_window_start = start;
        if (!add_window(t, a, folded + start, end - start, most_edges))
            return false;
    }
    return true;
}

unsigned why_dropped(const text_settings *s, slice word)
{
    if (s->min_length > 1 && utf8_length(word) < s->min_length)
        return DROPPED_SHORT;
    return strings_search(&s->stopwords, word) != NO_ID ? DROPPED_STOPWORD : 0;
}

/* Runs once for each distinct word, which is why stemming and stop lists cost next to nothing. */
static bool cache_term(task *t, analyzer *a, uint32_t word, bool is_pair)
{
    if (!array_extend(t, &a->term_cache, strings_count(&a->vocabulary.terms)))
        return false;
    slice text = strings_at(&a->vocabulary.terms, word);
    unsigned dropped = why_dropped(a->settings, text);
    uint32_t term = word;
    if (!dropped && a->stemmer && !is_pair) {
        slice stem = stem_of(a->stemmer, text);
        if (!stem.data)
            return fail_memory(t);
        if (stem.size && stem.size <= LONGEST_WORD &&
            !vocabulary_add(t, &a->vocabulary, stem, &term))
            return false;
    }
    a->dropped |= dropped;
    a->term_cache.items[word] = dropped ? WORD_DROPPED : term + FIRST_TERM;
    return true;
}

/* Sets `term` to the word's term, or to NO_ID if the word is dropped. */
static inline bool find_term(task *t, analyzer *a, uint32_t word, bool is_pair, uint32_t *term)
{
    if (word != NO_ID && (word >= a->term_cache.count || a->term_cache.items[word] == NOT_CACHED) &&
        !cache_term(t, a, word, is_pair))
        return false;
    *term = word == NO_ID ? NO_ID : a->term_cache.items[word] - FIRST_TERM;
    return true;
}

static bool has_filters(const analyzer *a)
{
    return a->stemmer || a->settings->min_length > 1 || strings_count(&a->settings->stopwords);
}

/* In a script without spaces, each pair of adjacent characters is a term. */
static bool add_glued_pairs(task *t, analyzer *a)
{
    const uint32_t *words = a->words.items;
    const bool *is_glued = a->is_glued.items;
    term_join *joins = a->joins.items;
    size_t count = 0;
    for (size_t i = 1, end = a->words.count; i < end; i++) {
        joins[count] = (term_join){words[i - 1], words[i], true};
        count += (size_t)(is_glued[i] & (words[i - 1] != NO_ID) & (words[i] != NO_ID));
    }
    uint32_t *pairs = a->terms.items;
    if (!vocabulary_add_joins(t, &a->vocabulary, joins, count, pairs))
        return false;
    a->terms.count = has_filters(a) ? 0 : count;
    for (size_t i = 0; i < count && has_filters(a); i++) {
        if (!find_term(t, a, pairs[i], true, &pairs[a->terms.count]))
            return false;
        a->terms.count += pairs[a->terms.count] != NO_ID;
    }
    return true;
}

/* Replaces the words with their terms, and closes the gaps that dropped ones leave. */
static bool filter_words(task *t, analyzer *a)
{
    uint32_t *words = a->words.items;
    size_t kept = 0;
    bool previous_was_kept = false;
    for (size_t i = 0; i < a->words.count; i++) {
        uint32_t term;
        if (!find_term(t, a, words[i], false, &term))
            return false;
        if (a->folding.has_glue)
            a->is_glued.items[kept] = a->is_glued.items[i] && previous_was_kept;
        words[kept] = term;
        previous_was_kept = term != NO_ID;
        kept += previous_was_kept;
    }
    a->words.count = kept;
    return true;
}

/* Each n-gram is made by joining the (n - 1)-gram at the same position with the next word. */
static bool add_ngrams(task *t, analyzer *a)
{
    const uint32_t *words = a->words.items;
    const uint32_t *shorter = words;
    uint32_t *first = a->terms.items + a->terms.count;
    bool has_glue = a->folding.has_glue;
    for (size_t n = 2; n <= MIN(a->settings->ngrams, a->words.count); n++) {
        size_t count = a->words.count + 1 - n;
        for (size_t i = 0; i < count; i++)
            a->joins.items[i] =
                (term_join){shorter[i], words[i + n - 1], has_glue && a->is_glued.items[i + n - 1]};
        uint32_t *ngrams = a->terms.items + a->terms.count;
        if (!vocabulary_add_joins(t, &a->vocabulary, a->joins.items, count, ngrams))
            return false;
        shorter = ngrams;
        a->terms.count += count;
    }
    /* Removes the bigrams of glued characters: add_glued_pairs has dealt with them. */
    for (size_t i = a->words.count; has_glue && i-- > 1;)
        if (a->is_glued.items[i])
            first[i - 1] = a->terms.items[--a->terms.count];
    return true;
}

static bool make_terms(task *t, analyzer *a, bool has_gaps)
{
    size_t ngrams = a->settings->ngrams;
    bool has_glue = a->folding.has_glue;
    a->terms.count = 0;
    if ((has_glue || ngrams > 1) &&
        (!array_reserve(t, &a->terms, a->words.count * (ngrams + has_glue) + 1) ||
         !array_reserve(t, &a->joins, a->words.count + 1)))
        return false;
    if ((has_glue && !add_glued_pairs(t, a)) ||
        ((has_gaps || has_filters(a)) && !filter_words(t, a)) || (ngrams > 1 && !add_ngrams(t, a)))
        return false;
    if (a->terms.count) {
        memcpy(a->terms.items + a->terms.count, a->words.items, a->words.count * sizeof(uint32_t));
        a->terms.count += a->words.count;
    } else {
        id_array swapped = a->terms;
        a->terms = a->words;
        a->words = swapped;
    }
    return true;
}

/* Lays the feature names out like the words of a text, to look many up at a time. */
static bool analyze_vector(task *t, analyzer *a, const document *d)
{
    enum { AT_ONCE = 128 };
    uint8_t names[AT_ONCE * (LONGEST_WORD + 1) + KERNEL_SLACK];
    uint32_t edges[2 * AT_ONCE];
    if (!array_reserve(t, &a->terms, d->feature_count))
        return false;
    a->terms.count = d->feature_count;
    for (size_t done = 0; done < d->feature_count; done += AT_ONCE) {
        size_t count = MIN(d->feature_count - done, AT_ONCE);
        uint32_t end = 0;
        for (size_t i = 0; i < count; i++) {
            slice name = d->features[done + i].name;
            size_t size = MIN(name.size, LONGEST_WORD + 1);
            memcpy(names + end, name.data, size);
            edges[2 * i] = end;
            edges[2 * i + 1] = end += (uint32_t)size;
        }
        memset(names + end, 0, KERNEL_SLACK);
        if (!vocabulary_add_words(t, &a->vocabulary, names, edges, count, a->terms.items + done))
            return false;
    }
    return true;
}

bool analyzer_split(task *t, analyzer *a, const slice *pieces, size_t count, text_faults *faults)
{
    size_t overlong_before = a->vocabulary.overlong_words;
    if (!fold_pieces(t, &a->folding, pieces, count) || !find_words(t, a))
        return false;
    faults->invalid_bytes += a->folding.invalid_bytes;
    faults->overlong_words += a->vocabulary.overlong_words - overlong_before;
    return true;
}

bool analyzer_text(task *t, analyzer *a, const document *d, slice *text)
{
    size_t field = a->settings->field;
    if (field || d->field_count == 1) {
        *text = field > d->field_count ? slice_of("") : d->fields[field ? field - 1 : 0];
        return true;
    }
    a->joined.count = 0;
    for (size_t i = 0; i < d->field_count; i++)
        if ((i && !array_push(t, &a->joined, '\n')) || !buffer_append(t, &a->joined, d->fields[i]))
            return false;
    *text = buffer_slice(&a->joined);
    return true;
}

bool analyze(task *t, analyzer *a, const document *d, text_faults *faults)
{
    a->values = d->is_vector ? d->features : NULL;
    if (d->is_vector)
        return analyze_vector(t, a, d);
    const text_settings *s = a->settings;
    slice text;
    if (!analyzer_text(t, a, d, &text))
        return false;
    size_t unstripped_size = text.size;
    *faults = (text_faults){0};
    if ((s->strip && !strip_text(t, &a->stripper, s->strip, &text)) ||
        !analyzer_split(t, a, &text, 1, faults))
        return false;
    faults->looks_like_html =
        d->is_html_checked && !(s->strip & STRIP_HTML) && looks_like_html(text);
    if (text.size < unstripped_size)
        a->dropped |= DROPPED_STRIPPED;
    if (s->tokenizer == TOKENIZER_LETTERS && a->folding.folded.count <= text.size)
        a->dropped |= DROPPED_NON_LETTERS;
    return make_terms(t, a, faults->overlong_words);
}
