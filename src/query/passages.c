/* Each document draws a lot for each pick from a hash of its text. A passage is cut only when its
 * lot is the lowest so far, which for a term in n documents happens about ln n times. */
#include "query/passages.h"

#include "read/sink.h"
#include "text/term_span.h"

typedef struct hunt {
    const counts *counts;
    const pick_array *picks;
    text_settings settings; /* without --strip: it comes first, so passages show its result */
    bool *has_picks;        /* by class */

    /* The picks of each of these terms form a chain that ends with NO_ID. */
    string_set terms;
    uint32_t *first_pick, *next_pick;
} hunt;

typedef struct met_term {
    uint32_t first_pick, last_document;
} met_term;

/* One thread's part. */
typedef struct hunter {
    const hunt *hunt;
    analyzer analyzer;
    stripper stripper;
    ARRAY(met_term) met;     /* by the analyzer's term */
    id_array class_of;       /* by the pass's class: the counts', or NO_ID */
    uint32_t *last_document; /* by class */
    uint32_t documents;
    id_array present;
    buffer class_name;
    passage *best;
} hunter;

static bool chain_picks(task *t, hunt *shared)
{
    const pick_array *picks = shared->picks;
    if (!NEW(t, shared->has_picks, strings_count(&shared->counts->class_names)) ||
        !NEW(t, shared->first_pick, picks->count) || !NEW(t, shared->next_pick, picks->count))
        return false;
    memset(shared->first_pick, 0xFF, picks->count * sizeof *shared->first_pick); /* NO_ID */
    for (uint32_t i = 0, term; i < picks->count; i++) {
        const pick *p = &picks->items[i];
        if (!string_set_add(t, &shared->terms, strings_at(&shared->counts->terms, p->term), &term))
            return false;
        shared->next_pick[i] = shared->first_pick[term];
        shared->first_pick[term] = i;
        shared->has_picks[p->class] = true;
    }
    return true;
}

static void *open_hunter(task *t, void *context)
{
    const hunt *shared = context;
    hunter *h;
    if (!NEW(t, h, 1) || !NEW(t, h->best, shared->picks->count) ||
        !NEW(t, h->last_document, strings_count(&shared->counts->class_names)))
        return NULL;
    h->hunt = shared;
    if (analyzer_init(t, &h->analyzer, &shared->settings))
        return h;
    analyzer_finish(&h->analyzer);
    return NULL;
}

static void close_hunter(void *part)
{
    hunter *h = part;
    analyzer_finish(&h->analyzer);
    strings_release(&h->analyzer.vocabulary.terms);
    array_release(&h->met);
}

static bool learn_classes(task *t, hunter *h, const document *d, uint32_t last)
{
    const string_list *names = &h->hunt->counts->class_names;
    while (h->class_of.count <= last)
        if (!class_name(t, d, (uint32_t)h->class_of.count, &h->class_name) ||
            !array_push(t, &h->class_of, strings_search(names, buffer_slice(&h->class_name))))
            return false;
    return true;
}

static bool mark_classes(task *t, hunter *h, const document *d, bool *is_wanted)
{
    for (size_t i = 0; i < d->class_count; i++) {
        if (!learn_classes(t, h, d, d->classes[i]))
            return false;
        uint32_t class = h->class_of.items[d->classes[i]];
        if (class != NO_ID && h->hunt->has_picks[class]) {
            h->last_document[class] = h->documents;
            *is_wanted = true;
        }
    }
    return true;
}

static bool learn_terms(task *t, hunter *h)
{
    const string_list *terms = &h->analyzer.vocabulary.terms;
    while (h->met.count < strings_count(terms)) {
        uint32_t term = string_set_find(&h->hunt->terms, strings_at(terms, h->met.count));
        if (!array_push(t, &h->met,
                        (met_term){term == NO_ID ? NO_ID : h->hunt->first_pick[term], 0}))
            return false;
    }
    return true;
}

static bool list_present_terms(task *t, hunter *h, slice text)
{
    if (!analyze_text(t, &h->analyzer, text) || !learn_terms(t, h))
        return false;
    h->present.count = 0;
    for (size_t i = 0; i < h->analyzer.terms.count; i++) {
        uint32_t term = h->analyzer.terms.items[i];
        met_term *met = &h->met.items[term];
        if (met->first_pick == NO_ID || met->last_document == h->documents)
            continue;
        met->last_document = h->documents;
        if (!array_push(t, &h->present, term))
            return false;
    }
    return true;
}

static bool is_beaten_by(const passage *p, uint64_t lot)
{
    return !p->text.count || lot < p->lot;
}

static bool offer_term(task *t, hunter *h, slice text, uint64_t hash, uint32_t term)
{
    for (uint32_t i = h->met.items[term].first_pick; i != NO_ID; i = h->hunt->next_pick[i]) {
        const pick *p = &h->hunt->picks->items[i];
        uint64_t lot = random_branch((random_stream){hash}, p->term).state;
        if (h->last_document[p->class] != h->documents || !is_beaten_by(&h->best[i], lot))
            continue;
        slice span;
        if (!find_term_span(t, &h->analyzer, text, term, &span))
            return false;
        if (!span.size)
            break;
        h->best[i].lot = lot;
        if (!cut_passage(t, text, span, &h->best[i]))
            return false;
    }
    return true;
}

static bool take_document(task *t, void *part, const document *d, text_faults *faults)
{
    (void)faults;
    hunter *h = part;
    bool is_wanted = false;
    slice text;
    h->documents++;
    if (!mark_classes(t, h, d, &is_wanted) || !analyzer_text(t, &h->analyzer, d, &text))
        return false;
    if (!is_wanted || !text.size)
        return true;
    if (!strip_text(t, &h->stripper, h->hunt->counts->settings.strip, &text) ||
        !list_present_terms(t, h, text))
        return false;
    text = slice_trim(text);
    uint64_t hash = hash_bytes(text, t->job->seed);
    for (size_t i = 0; i < h->present.count; i++)
        if (!offer_term(t, h, text, hash, h->present.items[i]))
            return false;
    return true;
}

static const char *obstacle(const input *in, const counts *c)
{
    if (c->settings.is_vectors)
        return "There are no example passages, because vectors hold no text.";
    for (size_t i = 0; i < in->data->paths.count; i++)
        if (!is_rereadable(in->data->paths.items[i]))
            return "There are no example passages, because the input came through a pipe, which "
                   "cannot be read twice.";
    return NULL;
}

bool find_passages(task *t, const input *in, const counts *c, const pick_array *picks,
                   passages *found)
{
    hunt shared = {.counts = c, .picks = picks, .settings = c->settings};
    shared.settings.strip = 0;
    found->caveat = obstacle(in, c);
    if (!NEW(t, found->of, picks->count))
        return false;
    if (found->caveat || !picks->count)
        return true;
    reading r;
    sink s = {.context = &shared,
              .open_part = open_hunter,
              .take = take_document,
              .close_part = close_hunter,
              .is_silent = true};
    if (!chain_picks(t, &shared) || !read_documents(t, in, &s, &r))
        return false;
    for (size_t part = 0; part < r.parts.count; part++) {
        const passage *best = ((const hunter *)r.parts.items[part])->best;
        for (size_t i = 0; i < picks->count; i++)
            if (best[i].text.count && is_beaten_by(&found->of[i], best[i].lot))
                found->of[i] = best[i];
    }
    if (r.seen.count_files.count)
        found->caveat = r.documents
                            ? "Some terms may lack a passage, because count files hold no text."
                            : "There are no example passages, because count files hold no text.";
    return true;
}
