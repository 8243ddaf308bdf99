/* For each term, each document gets a random priority from a hash of its text, and a draw keeps the
 * lowest. A passage is cut only when its priority is among the lowest so far, which for k passages
 * of a term in n documents happens about k ln(n/k) times. */
#include "query/passages.h"

#include "base/random.h"
#include "read/sink.h"
#include "text/term_span.h"

#include <stdlib.h>

enum { FURTHER_BYTES = 24 };

typedef struct passage_search {
    const counts *counts;
    const passages *plan;
    text_settings settings; /* but --strip is applied first, so passages show its result */
    string_set classes;     /* numbered as in the counts */

    /* The draws of each of these terms form a chain that ends with NO_ID. */
    string_set terms;
    uint32_t *first_draw, *next_draw;
} passage_search;

/* One thread's part. */
typedef struct passage_worker {
    const passage_search *shared;
    analyzer analyzer;
    stripper stripper;
    id_array term_of, class_of; /* map the analyzer's terms and the documents' classes to ours */
    uint32_t documents;         /* how many so far, and so the number of the current one */
    uint32_t *last_with_term, *last_in_class; /* such numbers, by term and by class */
    id_array present, classes;                /* of the current document */
    bool is_located;   /* whether the analyzer knows where that document's words are */
    slice *first_word; /* if so, by present term: the first word that is all of it, or empty */
    quote *quotes;
} passage_worker;

static bool chain_draws(task *t, passage_search *shared)
{
    size_t draws = shared->plan->draws.count;
    if (!NEW(t, shared->first_draw, draws) || !NEW(t, shared->next_draw, draws))
        return false;
    const string_list *classes = &shared->counts->class_names;
    for (uint32_t i = 0, id; i < strings_count(classes); i++)
        if (!string_set_add(t, &shared->classes, strings_at(classes, i), &id))
            return false;
    memset(shared->first_draw, 0xFF, draws * sizeof *shared->first_draw); /* NO_ID */
    for (uint32_t i = 0, term; i < draws; i++) {
        const passage_draw *d = &shared->plan->draws.items[i];
        if (!d->size)
            continue;
        if (!string_set_add(t, &shared->terms, strings_at(&shared->counts->terms, d->term), &term))
            return false;
        shared->next_draw[i] = shared->first_draw[term];
        shared->first_draw[term] = i;
    }
    return true;
}

static bool init_worker(task *t, void *context, void *part)
{
    passage_worker *w = part;
    const passage_search *shared = w->shared = context;
    return analyzer_init(t, &w->analyzer, &shared->settings) &&
           NEW(t, w->quotes, shared->plan->room) &&
           NEW(t, w->last_with_term, strings_count(&shared->terms.list)) &&
           NEW(t, w->first_word, strings_count(&shared->terms.list)) &&
           NEW(t, w->last_in_class, strings_count(&shared->classes.list));
}

static void close_worker(void *part)
{
    passage_worker *w = part;
    analyzer_finish(&w->analyzer);
    strings_release(&w->analyzer.vocabulary.terms);
    array_release(&w->term_of);
}

static bool list_classes(task *t, passage_worker *w, const document *d)
{
    w->classes.count = 0;
    if (!map_classes(t, d, &w->shared->classes, &w->class_of) ||
        !array_reserve(t, &w->classes, d->class_count + 1))
        return false;
    for (size_t i = 0; i < d->class_count; i++) {
        uint32_t class = w->class_of.items[d->classes[i]];
        if (class != NO_ID)
            w->last_in_class[w->classes.items[w->classes.count++] = class] = w->documents;
    }
    qsort(w->classes.items, w->classes.count, sizeof *w->classes.items, compare_ids);
    return true;
}

static bool list_present_terms(task *t, passage_worker *w, slice text)
{
    if (!analyze_text(t, &w->analyzer, text) ||
        !extend_id_map(t, &w->term_of, &w->analyzer.vocabulary.terms, &w->shared->terms))
        return false;
    w->present.count = 0;
    w->is_located = false;
    for (size_t i = 0; i < w->analyzer.terms.count; i++) {
        uint32_t picked = w->term_of.items[w->analyzer.terms.items[i]];
        if (picked == NO_ID || w->last_with_term[picked] == w->documents)
            continue;
        w->last_with_term[picked] = w->documents;
        if (!array_push(t, &w->present, picked))
            return false;
    }
    return true;
}

/* Where a priority belongs among a draw's quotes; `size` if it is too high, or is there already. */
static size_t place_among(const quote *quotes, size_t size, uint64_t priority)
{
    size_t place = size;
    for (; place; place--) {
        const passage *before = &quotes[place - 1].passage;
        if (before->text.count && before->priority <= priority)
            return before->priority == priority ? size : place;
    }
    return place;
}

/* The last quote moves to `place`, so that its memory is used again. */
static quote *make_room(quote *quotes, size_t size, size_t place)
{
    quote last = quotes[size - 1];
    memmove(quotes + place + 1, quotes + place, (size - 1 - place) * sizeof *quotes);
    quotes[place] = last;
    return &quotes[place];
}

/* Most terms are single words, and one pass finds all of those. */
static bool locate_words(task *t, passage_worker *w, slice text)
{
    analyzer *a = &w->analyzer;
    if (!prepare_term_spans(t, a, text))
        return false;
    for (size_t i = 0; i < w->present.count; i++)
        w->first_word[w->present.items[i]] = (slice){0};
    for (size_t i = a->words.count; i--;) {
        uint32_t term;
        if (!term_of_spelling(t, a, a->words.items[i], &term))
            return false;
        if (term < w->term_of.count && w->term_of.items[term] != NO_ID)
            w->first_word[w->term_of.items[term]] = located_word(a, text, i);
    }
    return w->is_located = true;
}

static bool locate_term(task *t, passage_worker *w, slice text, uint32_t term, slice *span)
{
    if (!w->is_located && !locate_words(t, w, text))
        return false;
    *span = w->first_word[term];
    return span->size ||
           find_term_span(t, &w->analyzer, text, strings_at(&w->shared->terms.list, term), span);
}

static bool offer_term(task *t, passage_worker *w, slice text, uint64_t hash, uint32_t term)
{
    const passage_draw *draws = w->shared->plan->draws.items;
    uint32_t first = w->shared->first_draw[term];
    uint64_t priority = random_branch((random_stream){hash}, draws[first].term).state;
    slice span = {0};
    for (uint32_t i = first; i != NO_ID; i = w->shared->next_draw[i]) {
        const passage_draw *d = &draws[i];
        if ((w->last_in_class[d->class] == w->documents) == d->is_outside)
            continue;
        size_t place = place_among(w->quotes + d->first, d->size, priority);
        if (place == d->size)
            continue;
        if (!span.size && !locate_term(t, w, text, term, &span))
            return false;
        if (!span.size)
            break;
        quote *q = make_room(w->quotes + d->first, d->size, place);
        q->passage.priority = priority;
        q->passage.further_bytes = FURTHER_BYTES;
        q->document = hash;
        if (!cut_passage(t, text, span, &q->passage) ||
            !array_reserve(t, &q->classes, w->classes.count + 1))
            return false;
        q->classes.count = w->classes.count;
        memcpy(q->classes.items, w->classes.items, w->classes.count * sizeof *w->classes.items);
    }
    return true;
}

static bool take_document(task *t, void *part, const document *d, text_faults *faults)
{
    (void)faults;
    passage_worker *w = part;
    slice text;
    w->documents++;
    if (!list_classes(t, w, d) || !analyzer_text(t, &w->analyzer, d, &text))
        return false;
    if (!text.size)
        return true;
    if (!strip_text(t, &w->stripper, w->shared->counts->settings.strip, &text) ||
        !list_present_terms(t, w, text))
        return false;
    text = slice_trim(text);
    slice classes = {(const char *)w->classes.items, w->classes.count * sizeof *w->classes.items};
    uint64_t hash = hash_bytes(text, hash_bytes(classes, t->job->seed));
    for (size_t i = 0; i < w->present.count; i++)
        if (!offer_term(t, w, text, hash, w->present.items[i]))
            return false;
    return true;
}

static void merge_quotes(passages *found, const quote *from)
{
    for (size_t i = 0; i < found->draws.count; i++) {
        const passage_draw *d = &found->draws.items[i];
        for (const quote *q = from + d->first; q < from + d->first + d->size; q++) {
            size_t place = place_among(found->quotes + d->first, d->size, q->passage.priority);
            if (q->passage.text.count && place < d->size)
                *make_room(found->quotes + d->first, d->size, place) = *q;
        }
    }
}

static const char *why_no_passages(const input *in, const counts *c)
{
    if (c->settings.is_vectors)
        return "There are no example passages, because vectors hold no text.";
    if (first_pipe(&in->data->paths) && !in->held)
        return "There are no example passages, because the input came through a pipe, which "
               "cannot be read twice.";
    return NULL;
}

bool find_passages(task *t, const input *in, const counts *c, passages *found)
{
    passage_search shared = {.counts = c, .plan = found, .settings = c->settings};
    shared.settings.strip = 0;
    shared.settings.counts_spellings = false;
    found->caveat = why_no_passages(in, c);
    if (!NEW(t, found->quotes, found->room))
        return false;
    if (found->caveat || !found->room)
        return true;
    reading r;
    sink s = {.context = &shared,
              .part_size = sizeof(passage_worker),
              .init_part = init_worker,
              .take = take_document,
              .close_part = close_worker,
              .is_silent = true};
    if (!chain_draws(t, &shared) || !read_documents(t, in, &s, &r))
        return false;
    for (size_t part = 0; part < r.parts.count; part++)
        merge_quotes(found, ((const passage_worker *)r.parts.items[part])->quotes);
    if (r.seen.count_files.count)
        found->caveat = r.documents
                            ? "Some terms may lack a passage, because count files hold no text."
                            : "There are no example passages, because count files hold no text.";
    return true;
}
