#include "text/analyzer.h"

#include "base/unicode.h"
#include "text/hangul.h"
#include "text/languages.h"
#include "text/marks.h"
#include "text/phrases.h"
#include "text/stemmer.h"

/* The values of cached_spelling.term. A word that is kept has its term's id plus FIRST_TERM. */
enum { NOT_CACHED, WORD_DROPPED, FIRST_TERM };
#define HAS_PIECES (1U << 31)

bool analyzer_init(task *t, analyzer *a, const text_settings *settings)
{
    *a = (analyzer){.settings = settings, .language_traits = language_traits(settings->language)};
    /* The spelling of several words is known by theirs, and a Turkish I is no i. */
    bool keeps_capitals =
        (settings->counts_spellings && (settings->ngrams > 1 || settings->phrases)) ||
        a->language_traits & LANGUAGE_DOTLESS_I;
    return (!*settings->stem || stemmer_open(t, settings->stem, &a->stemmer)) &&
           vocabulary_init(t, &a->vocabulary) &&
           (settings->tokenizer == TOKENIZER_WORDS
                ? scanner_init(t, &a->scanner, a->language_traits & LANGUAGE_DICTIONARY,
                               keeps_capitals)
                : folding_init(t, &a->folding, settings->tokenizer));
}

void analyzer_finish(analyzer *a)
{
    if (a->stemmer)
        sb_stemmer_delete(a->stemmer);
    release(a->vocabulary.slots);
    scanner_release(&a->scanner);
    folding_release(&a->folding);
    void *arrays[] = {a->terms.items,
                      a->words.items,
                      a->spelled.items,
                      a->joins.items,
                      a->cache.items,
                      a->is_term.items,
                      a->folded_cache.items,
                      a->pieces_of.items,
                      a->pieces.items,
                      a->found_pieces.items,
                      a->kind_of.items,
                      a->stem_of.items,
                      a->term_of_phrase.items,
                      a->edges.items,
                      a->is_glued.items,
                      a->tagged.items,
                      a->marked.items,
                      a->marked_glue.items,
                      a->joined.items,
                      a->stripper.results[0].items,
                      a->stripper.results[1].items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        release(arrays[i]);
    *a = (analyzer){.settings = a->settings,
                    .vocabulary.terms = a->vocabulary.terms,
                    .dropped = a->dropped,
                    .spellings = a->spellings};
}

bool analyzer_restart(task *t, analyzer *a)
{
    bool leaves_ngrams = a->leaves_ngrams;
    analyzer_finish(a);
    strings_release(&a->vocabulary.terms);
    bool ok = analyzer_init(t, a, a->settings);
    a->leaves_ngrams = leaves_ngrams;
    return ok;
}

size_t analyzer_memory(const analyzer *a)
{
    return 2 * a->vocabulary.terms.bytes.count + 128 * strings_count(&a->vocabulary.terms);
}

size_t vocabulary_budget(const task *t)
{
    return MIN(t->memory->budget->limit / t->job->threads / 8, 128 << 20);
}

unsigned why_dropped(const text_settings *s, slice word)
{
    if (s->min_length > 1 && utf8_length(word) < s->min_length)
        return DROPPED_SHORT;
    return strings_search(&s->stopwords, word) != NO_ID ? DROPPED_STOPWORD : 0;
}

/* Adds a word that is not empty to the vocabulary, unless it is the spelling `known`. */
static bool find_string(task *t, analyzer *a, slice word, uint32_t known, uint32_t *id)
{
    *id = known;
    return slice_equal(word, strings_at(&a->vocabulary.terms, known)) ||
           vocabulary_add(t, &a->vocabulary, word, id);
}

/* `word` must not lie in the vocabulary. */
static bool cache_pieces(task *t, analyzer *a, uint32_t spelling, slice word)
{
    slice pieces[MOST_HANGUL_PIECES];
    size_t count = hangul_pieces(word, pieces);
    if (!count)
        return true;
    if (!array_extend(t, &a->pieces_of, (size_t)spelling + 1))
        return false;
    a->pieces_of.items[spelling] = (uint32_t)a->pieces.count;
    a->cache.items[spelling].term |= HAS_PIECES;
    for (size_t i = 0; i < count; i++) {
        uint32_t id;
        if (!why_dropped(a->settings, pieces[i]) &&
            (!vocabulary_add(t, &a->vocabulary, pieces[i], &id) || !array_push(t, &a->pieces, id)))
            return false;
    }
    return array_push(t, &a->pieces, NO_ID);
}

bool analyzer_stem(task *t, analyzer *a, slice word, slice *stem)
{
    *stem = a->stemmer && word.size ? stem_of(a->stemmer, word) : word;
    if (!stem->data)
        return fail_memory(t);
    *stem = stem->size && stem->size <= LONGEST_WORD ? *stem : word;
    return true;
}

/* A pair of glued letters is folded already, and is not stemmed. */
static bool cache_term(task *t, analyzer *a, uint32_t spelling, bool is_pair)
{
    if (!array_extend(t, &a->cache, strings_count(&a->vocabulary.terms)) ||
        !array_extend(t, &a->is_term, a->cache.count))
        return false;
    folded_word room;
    slice word = strings_at(&a->vocabulary.terms, spelling);
    word = is_pair ? word : word_of_spelling(a, word, &room);
    unsigned dropped = why_dropped(a->settings, word);
    a->dropped |= dropped;
    a->cache.items[spelling].term = WORD_DROPPED;
    if (dropped || !word.size)
        return true;
    slice stem = word;
    uint32_t term;
    if ((!is_pair && !analyzer_stem(t, a, word, &stem)) ||
        !find_string(t, a, stem, spelling, &term))
        return false;
    a->cache.items[spelling].term = term + FIRST_TERM;
    if (word.data == room.bytes && !cache_pieces(t, a, spelling, word))
        return false;
    a->is_term.items[spelling] = a->cache.items[spelling].term == spelling + FIRST_TERM;
    return true;
}

bool analyzer_add_verbatim(task *t, analyzer *a, slice spelling, bool is_kept, uint32_t *id)
{
    if (!vocabulary_add(t, &a->vocabulary, spelling, id) || !cache_term(t, a, *id, true))
        return false;
    if (is_kept)
        a->cache.items[*id].term = *id + FIRST_TERM;
    return true;
}

/* Sets `term` to the word's term, or to NO_ID if the word is dropped. */
static inline bool find_term(task *t, analyzer *a, uint32_t word, bool is_pair, uint32_t *term)
{
    if (word != NO_ID && (word >= a->cache.count || a->cache.items[word].term == NOT_CACHED) &&
        !cache_term(t, a, word, is_pair))
        return false;
    *term = word == NO_ID ? NO_ID : (a->cache.items[word].term & ~HAS_PIECES) - FIRST_TERM;
    return true;
}

bool term_of_spelling(task *t, analyzer *a, uint32_t spelling, uint32_t *term)
{
    return find_term(t, a, spelling, false, term);
}

static bool has_filters(const analyzer *a)
{
    return a->stemmer || a->settings->min_length > 1 || strings_count(&a->settings->stopwords);
}

/* Replaces the id of a glued letter's spelling with that of its folded form. */
static inline bool fold_glued(task *t, analyzer *a, uint32_t *id)
{
    uint32_t spelling = *id;
    if (spelling < a->folded_cache.count && a->folded_cache.items[spelling]) {
        *id = a->folded_cache.items[spelling] - 1;
        return true;
    }
    folded_word room;
    slice word = word_of_spelling(a, strings_at(&a->vocabulary.terms, spelling), &room);
    if (!array_extend(t, &a->folded_cache, (size_t)spelling + 1) ||
        (word.size && !find_string(t, a, word, spelling, id)))
        return false;
    a->folded_cache.items[spelling] = *id + 1;
    return true;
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
    for (size_t i = 0; i < count && a->settings->tokenizer == TOKENIZER_WORDS; i++)
        if (!fold_glued(t, a, &joins[i].left) || !fold_glued(t, a, &joins[i].right))
            return false;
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

/* The rare cases of map_words: a word that is overlong, is new, or has pieces. */
static bool map_rare_word(task *t, analyzer *a, uint32_t spelling, uint32_t *term)
{
    if (!find_term(t, a, spelling, false, term))
        return false;
    if (spelling == NO_ID)
        return true;
    a->cache.items[spelling].tokens++;
    if (a->cache.items[spelling].term & HAS_PIECES)
        for (size_t i = a->pieces_of.items[spelling]; a->pieces.items[i] != NO_ID; i++)
            if (!array_push(t, &a->found_pieces, a->pieces.items[i]))
                return false;
    return true;
}

/* Replaces the spellings with their terms, or with NO_ID. Without stems most are terms already. */
static inline __attribute__((always_inline)) bool map_words(task *t, analyzer *a,
                                                            bool are_most_terms, bool *has_gaps)
{
    uint32_t *words = a->words.items;
    cached_spelling *cache = a->cache.items;
    const bool *is_term = a->is_term.items;
    size_t cached = a->cache.count;
    uint32_t all_bits = 0;
    for (size_t i = 0, end = a->words.count; i < end; i++) {
        uint32_t spelling = words[i];
        if (!are_most_terms && cached)
            __builtin_prefetch(&cache[MIN(words[MIN(i + 16, end - 1)], cached)], 1);
        if (are_most_terms && spelling < cached && is_term[spelling])
            continue;
        if (__builtin_expect(spelling < cached && (int32_t)cache[spelling].term > NOT_CACHED, 1)) {
            words[i] = cache[spelling].term - FIRST_TERM;
            cache[spelling].tokens++;
        } else {
            if (!map_rare_word(t, a, spelling, &words[i]))
                return false;
            cache = a->cache.items;
            is_term = a->is_term.items;
            cached = a->cache.count;
        }
        all_bits |= words[i];
    }
    *has_gaps = all_bits == NO_ID;
    return true;
}

/* Removes the dropped words, and keeps `is_glued` and `spelled` in step where n-grams need them. */
static void close_gaps(analyzer *a)
{
    uint32_t *words = a->words.items;
    bool moves_glue = a->has_glue && a->settings->ngrams > 1;
    size_t kept = 0;
    bool previous_was_kept = false;
    for (size_t i = 0, end = a->words.count; i < end; i++) {
        uint32_t term = words[i];
        if (moves_glue)
            a->is_glued.items[kept] = a->is_glued.items[i] && previous_was_kept;
        if (a->counts_runs)
            a->spelled.items[kept] = a->spelled.items[i];
        words[kept] = term;
        previous_was_kept = term != NO_ID;
        kept += previous_was_kept;
    }
    a->words.count = kept;
}

/* Takes the tokens of a spelling with capitals from the one in small letters. Where that is the
 * term itself, its count is not kept up, and may wrap round. */
static bool take_capitalised(task *t, void *context, slice text, spelling_count count)
{
    analyzer *a = context;
    if (count.term < a->cache.count && a->cache.items[count.term].term != NOT_CACHED) {
        cached_spelling *c = &a->cache.items[count.term];
        c->tokens -= (uint32_t)count.tokens;
        count.term = (c->term & ~HAS_PIECES) - FIRST_TERM;
    }
    return count.term == NO_ID || slice_equal(text, strings_at(&a->vocabulary.terms, count.term)) ||
           spellings_add(t, &a->spellings, text, count);
}

static bool move_cached_tokens(task *t, analyzer *a)
{
    if (!capitals_move(t, &a->capitals, &a->vocabulary.terms, take_capitalised, a))
        return false;
    for (uint32_t id = 0; id < a->cache.count; id++) {
        cached_spelling *c = &a->cache.items[id];
        spelling_count count = {(c->term & ~HAS_PIECES) - FIRST_TERM, c->tokens};
        c->tokens = 0;
        if (count.tokens && count.term != NO_ID && count.term != id &&
            !spellings_add(t, &a->spellings, strings_at(&a->vocabulary.terms, id), count))
            return false;
    }
    a->cached_tokens = 0;
    return true;
}

bool analyzer_gather_spellings(task *t, analyzer *a)
{
    return !a->settings->counts_spellings ||
           (move_cached_tokens(t, a) &&
            run_spellings_finish(t, &a->run_spellings, &a->vocabulary.terms, &a->spellings));
}

/* Counts the n-grams of `n` words in which some word is not spelled as its term. Before the pairs,
 * `spelled` has plain ids. */
static bool count_ngram_spellings(task *t, analyzer *a, size_t n, const uint32_t *ngrams)
{
    spelled_word *spelled = a->spelled.items;
    size_t respelled_end = 0; /* past the latest such word */
    for (size_t i = 0; i < a->words.count; i++) {
        if (n == 2)
            spelled[i] = spelled_word_of(spelled[i], is_glued_at(a, i) ? GAP_NONE : GAP_SPACE);
        if (spelling_in(spelled[i]) != a->words.items[i])
            respelled_end = i + 1;
        bool is_pair = n == 2 && is_glued_at(a, i);
        if (i + 1 >= n && respelled_end > i + 1 - n && !is_pair &&
            !run_spellings_add(t, &a->run_spellings, spelled + i + 1 - n, n, ngrams[i + 1 - n]))
            return false;
    }
    return true;
}

/* Each n-gram is made by joining the (n - 1)-gram at the same position with the next word. */
static bool add_ngrams(task *t, analyzer *a)
{
    const uint32_t *words = a->words.items;
    const uint32_t *shorter = words;
    uint32_t *first = a->terms.items + a->terms.count;
    bool has_glue = a->has_glue;
    for (size_t n = 2; n <= MIN(a->settings->ngrams, a->words.count); n++) {
        size_t count = a->words.count + 1 - n;
        for (size_t i = 0; i < count; i++)
            a->joins.items[i] =
                (term_join){shorter[i], words[i + n - 1], has_glue && a->is_glued.items[i + n - 1]};
        uint32_t *ngrams = a->terms.items + a->terms.count;
        if (!vocabulary_add_joins(t, &a->vocabulary, a->joins.items, count, ngrams) ||
            (a->counts_runs && !count_ngram_spellings(t, a, n, ngrams)))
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

static bool append_ids(task *t, id_array *to, const id_array *ids)
{
    if (!array_reserve(t, to, to->count + ids->count + 1))
        return false;
    if (ids->count)
        memcpy(to->items + to->count, ids->items, ids->count * sizeof *ids->items);
    to->count += ids->count;
    return true;
}

static bool words_to_terms(task *t, analyzer *a, bool has_gaps)
{
    const text_settings *s = a->settings;
    a->found_pieces.count = 0;
    a->counts_runs = false;
    a->cached_tokens += a->words.count;
    if (!a->scanner.needs_folding && !has_gaps && !has_filters(a))
        return true;
    a->counts_runs = s->counts_spellings && s->ngrams > 1;
    if (a->counts_runs) {
        a->spelled.count = 0;
        if (!append_ids(t, &a->spelled, &a->words))
            return false;
    }
    bool are_most_terms = !has_filters(a) && !a->scanner.keeps_capitals;
    if (!(are_most_terms ? map_words(t, a, true, &has_gaps) : map_words(t, a, false, &has_gaps)))
        return false;
    if (has_gaps)
        close_gaps(a);
    return true;
}

bool add_single_words(task *t, analyzer *a)
{
    return words_to_terms(t, a, true) && append_ids(t, &a->terms, &a->words) &&
           append_ids(t, &a->terms, &a->found_pieces);
}

static bool make_terms(task *t, analyzer *a, bool has_gaps, bool has_ends)
{
    bool has_glue = a->has_glue;
    bool leaves_ngrams = a->leaves_ngrams && !has_glue;
    size_t ngrams = leaves_ngrams ? 1 : a->settings->ngrams;
    a->terms.count = 0;
    if ((has_glue || ngrams > 1) &&
        (!array_reserve(t, &a->terms, a->words.count * (ngrams + has_glue) + 1) ||
         !array_reserve(t, &a->joins, a->words.count + 1)))
        return false;
    if ((has_glue && !add_glued_pairs(t, a)) || !words_to_terms(t, a, has_gaps) ||
        (ngrams > 1 && !add_ngrams(t, a)))
        return false;
    a->ngram_words = leaves_ngrams ? a->words.count : 0;
    if (has_ends) {
        a->words.count -= 2;
        memmove(a->words.items, a->words.items + 1, a->words.count * sizeof *a->words.items);
    }
    if (!a->terms.count) {
        id_array swapped = a->terms;
        a->terms = a->words;
        a->words = swapped;
    }
    return (!a->words.count || append_ids(t, &a->terms, &a->words)) &&
           (!a->found_pieces.count || append_ids(t, &a->terms, &a->found_pieces));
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

bool analyzer_text(task *t, analyzer *a, const document *d, slice *text)
{
    if (d->field_count == 1) {
        *text = d->fields[0];
        return true;
    }
    a->joined.count = 0;
    for (size_t i = 0; i < d->field_count; i++)
        if ((i &&
             !buffer_append(t, &a->joined, slice_of(a->settings->parts_fields ? "\n\n" : "\n"))) ||
            !buffer_append(t, &a->joined, d->fields[i]))
            return false;
    *text = buffer_slice(&a->joined);
    return true;
}

bool analyzer_stripped_text(task *t, analyzer *a, const document *d, slice *text)
{
    if (!analyzer_text(t, a, d, text))
        return false;
    size_t unstripped_size = text->size;
    if (a->settings->strip && !strip_text(t, &a->stripper, a->settings->strip, text))
        return false;
    a->dropped |= text->size < unstripped_size ? DROPPED_STRIPPED : 0;
    return true;
}

/* Adds to `faults`. */
static bool analyze_joined(task *t, analyzer *a, const document *d, text_faults *faults)
{
    const text_settings *s = a->settings;
    slice text;
    /* A document has fewer than 2^28 words, so no count overflows. */
    if ((s->counts_spellings && a->cached_tokens > INT32_MAX && !move_cached_tokens(t, a)) ||
        !analyzer_stripped_text(t, a, d, &text))
        return false;
    faults->looks_like_html |=
        d->is_html_checked && !(s->strip & STRIP_HTML) && looks_like_html(text);
    if (s->phrases)
        return analyze_phrases(t, a, text, faults);
    if (!(s->has_marks ? analyzer_locate(t, a, text, faults)
                       : analyzer_split(t, a, &text, 1, faults)))
        return false;
    bool has_ends = s->has_marks && s->ngrams > 1 && a->words.count;
    if (s->has_marks && !insert_marks(t, a, text, has_ends))
        return false;
    if (s->tokenizer == TOKENIZER_LETTERS && a->folding.folded.count <= text.size)
        a->dropped |= DROPPED_NON_LETTERS;
    return make_terms(t, a, faults->overlong_words, has_ends);
}

/* Appends the latest terms to `tagged`, each after the field's name. */
static bool tag_terms(task *t, analyzer *a, slice name)
{
    char tag[LONGEST_FIELD_NAME + 1];
    uint32_t id;
    size_t count = a->terms.count;
    *copy_bytes(tag, name.data, name.size) = ':';
    if (!vocabulary_add(t, &a->vocabulary, (slice){tag, name.size + 1}, &id) ||
        !array_reserve(t, &a->joins, count + 1) ||
        !array_reserve(t, &a->tagged, a->tagged.count + count + 1))
        return false;
    for (size_t i = 0; i < count; i++)
        a->joins.items[i] = (term_join){id, a->terms.items[i], true};
    a->tagged.count += count;
    return vocabulary_add_joins(t, &a->vocabulary, a->joins.items, count,
                                a->tagged.items + a->tagged.count - count);
}

bool analyze(task *t, analyzer *a, const document *d, text_faults *faults)
{
    a->values = d->is_vector ? d->features : NULL;
    a->ngram_words = 0;
    if (d->is_vector)
        return analyze_vector(t, a, d);
    const string_list *names = &a->settings->fields;
    *faults = (text_faults){0};
    if (!strings_count(names))
        return analyze_joined(t, a, d, faults);
    if (d->field_count != strings_count(names))
        return fail_data(t,
                         "--separate-fields keeps %zu text columns apart in this model, and the "
                         "input has %zu; --text names them",
                         strings_count(names), d->field_count);
    document one = *d;
    one.field_count = 1;
    a->tagged.count = 0;
    for (size_t i = 0; i < d->field_count; i++, one.fields++)
        if (!analyze_joined(t, a, &one, faults) || !tag_terms(t, a, strings_at(names, i)))
            return false;
    a->terms.count = 0;
    return append_ids(t, &a->terms, &a->tagged);
}
