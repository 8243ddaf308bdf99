/* A shortcut is a word that marks a class only because some wording repeats there. So the words
 * that mark a class are found by their counts, and then looked up in a sample of their documents:
 * a word of the topic has many contexts, and a word of a signature has one. */
#include "audit/audit.h"
#include "audit/contexts.h"
#include "base/threads.h"
#include "folds/stratified.h"
#include "score/contingency.h"

#include <stdlib.h>

enum {
    LEAST_DOCUMENTS = 5,
    LEAST_CLASS_PERCENT = 1, /* of the class's documents have the word */
    LEAST_PERCENT = 80,      /* of its documents are in the class, and have the one context */
    LEAST_G = 14,
    SAMPLED = 20,
    MOST_CONTEXTS = 24, /* of a word in one document */
    ROWS_A_PIECE = 64
};

typedef struct suspect {
    uint32_t term, class, inside, outside;
    double share; /* of the class's documents have it */
    uint32_t sampled;
} suspect;

/* A document that was sampled for a suspect. */
typedef struct probe {
    uint32_t row, suspect;
} probe;

typedef struct sighting {
    uint64_t context;
    uint32_t suspect, probe;
    text_place place;
} sighting;

typedef struct context_worker {
    context_finder finder;
    uint32_t *probe_of; /* by term: the current document's probe + 1, or 0 */
    uint8_t *seen;      /* by term: how many contexts it has had there */
    ARRAY(sighting) sightings;
} context_worker;

typedef struct shortcut_search {
    const audit *audit;
    matrix distinct; /* the training documents without their copies, in canonical order */
    id_array rows;   /* theirs in the audit */
    ARRAY(suspect) suspects;
    uint32_t *suspect_of; /* by term: its index + 1, or 0 */
    ARRAY(probe) probes;  /* document after document */
    id_array starts;      /* of each document's probes, and then their end */
    context_worker *workers;
} shortcut_search;

static bool list_distinct(task *t, shortcut_search *s)
{
    const audit *a = s->audit;
    matrix training_set = a->words;
    training_set.rows.count = a->training_rows;
    if (!canonical_order(t, &training_set, &s->rows))
        return false;
    size_t kept = 0;
    for (const uint32_t *r = s->rows.items; r < s->rows.items + s->rows.count; r++)
        if (a->first_copy[*r] == *r)
            s->rows.items[kept++] = *r;
    s->rows.count = kept;
    return matrix_part(t, &training_set, &s->rows, &s->distinct);
}

static bool marks_class(const counts *c, const class_counts *class, term_count n)
{
    uint64_t all = c->term_documents[n.term];
    if (n.documents < LEAST_DOCUMENTS || 100ULL * n.documents < LEAST_PERCENT * all ||
        100ULL * n.documents < LEAST_CLASS_PERCENT * class->documents)
        return false;
    contingency table = contingency_of(n.documents, all - n.documents, class->documents,
                                       c->documents - class->documents, 0);
    return table.D > 0 && g_statistic(&table) >= LEAST_G;
}

/* With several labels a document, a word may mark several classes. It goes with the one that has
 * most of its documents, and of equals with the smallest. */
static bool list_suspects(task *t, shortcut_search *s)
{
    counts c;
    if (!matrix_counts(t, &s->distinct, &c) || !NEW(t, s->suspect_of, strings_count(&c.terms)))
        return false;
    for (uint32_t class = 0; class < strings_count(&c.class_names); class ++)
        for (size_t i = 0; i < c.classes[class].terms.count; i++) {
            term_count n = c.classes[class].terms.items[i];
            if (!marks_class(&c, &c.classes[class], n))
                continue;
            suspect found = {n.term,
                             class,
                             n.documents,
                             c.term_documents[n.term] - n.documents,
                             (double)n.documents / (double)c.classes[class].documents,
                             0};
            if (!s->suspect_of[n.term]) {
                if (!array_push(t, &s->suspects, found))
                    return false;
                s->suspect_of[n.term] = (uint32_t)s->suspects.count;
            }
            suspect *held = &s->suspects.items[s->suspect_of[n.term] - 1];
            if (found.inside != held->inside
                    ? found.inside > held->inside
                    : c.classes[class].documents < c.classes[held->class].documents)
                *held = found;
        }
    return true;
}

static bool list_probes(task *t, shortcut_search *s)
{
    for (size_t i = 0; i < s->distinct.rows.count; i++) {
        const matrix_row *row = &s->distinct.rows.items[i];
        uint32_t start = (uint32_t)s->probes.count;
        for (const matrix_entry *e = row->entries; e < row->entries + row->entry_count; e++) {
            uint32_t index = s->suspect_of[e->term] - 1;
            suspect *one = index == NO_ID ? NULL : &s->suspects.items[index];
            if (!one || one->sampled == SAMPLED ||
                !is_among(one->class, row->classes, row->class_count))
                continue;
            one->sampled++;
            if (!array_push(t, &s->probes, (probe){s->rows.items[i], index}))
                return false;
        }
        if (start < s->probes.count && !array_push(t, &s->starts, start))
            return false;
    }
    return array_push(t, &s->starts, (uint32_t)s->probes.count);
}

static bool probe_document(task *t, const shortcut_search *s, context_worker *w, size_t index)
{
    const probe *probes = s->probes.items;
    uint32_t first = s->starts.items[index];
    uint32_t end = s->starts.items[index + 1];
    for (uint32_t p = first; p < end; p++)
        w->probe_of[s->suspects.items[probes[p].suspect].term] = p + 1;
    if (!find_contexts(t, &w->finder, s->audit->words.rows.items[probes[first].row].text,
                       w->probe_of))
        return false;
    for (size_t i = 0; i < w->finder.found.count; i++) {
        const word_context *c = &w->finder.found.items[i];
        uint32_t p = w->probe_of[c->term] - 1;
        if (w->seen[c->term] == MOST_CONTEXTS)
            continue;
        w->seen[c->term]++;
        if (!array_push(t, &w->sightings, (sighting){c->hash, probes[p].suspect, p, c->place}))
            return false;
    }
    for (uint32_t p = first; p < end; p++) {
        uint32_t term = s->suspects.items[probes[p].suspect].term;
        w->probe_of[term] = w->seen[term] = 0;
    }
    return true;
}

static bool probe_piece(void *context, task *t, item_range r)
{
    const shortcut_search *s = context;
    const audit *a = s->audit;
    context_worker *w = &s->workers[r.worker];
    if (!w->seen &&
        (!NEW(t, w->probe_of, a->training_terms) || !NEW(t, w->seen, a->training_terms)))
        return false;
    for (size_t i = r.start; i < r.end; i++)
        if (!probe_document(t, s, w, i))
            return false;
    return true;
}

static int by_context(const void *a, const void *b)
{
    const sighting *x = a;
    const sighting *y = b;
    if (x->suspect != y->suspect)
        return x->suspect < y->suspect ? -1 : 1;
    if (x->context != y->context)
        return x->context < y->context ? -1 : 1;
    if (x->probe != y->probe)
        return x->probe < y->probe ? -1 : 1;
    return x->place.start < y->place.start ? -1 : x->place.start > y->place.start;
}

static bool add_shortcut(task *t, const shortcut_search *s, const sighting *seen, audit *a)
{
    const suspect *one = &s->suspects.items[seen->suspect];
    uint32_t row = s->probes.items[seen->probe].row;
    buffer quoted = {0};
    return quote_context(t, &s->workers->finder, a->words.rows.items[row].text, seen->place,
                         &quoted) &&
           array_push(
               t, &a->faults,
               (fault){FAULT_SHORTCUT, row, one->share,
                       .term = {one->term, one->class, one->inside, one->outside, quoted.items}});
}

/* Takes each suspect's commonest context. The result goes into the pool of `t`. */
static bool list_shortcuts(task *t, const shortcut_search *s, sighting *all, size_t count, audit *a)
{
    if (count)
        qsort(all, count, sizeof *all, by_context);
    const sighting *best = NULL;
    size_t most = 0;
    for (size_t i = 0, end; i < count; i = end) {
        size_t documents = 1;
        for (end = i + 1; end < count && all[end].suspect == all[i].suspect &&
                          all[end].context == all[i].context;
             end++)
            documents += all[end].probe != all[end - 1].probe;
        if (documents > most) {
            most = documents;
            best = &all[i];
        }
        if (end < count && all[end].suspect == all[i].suspect)
            continue;
        if (most >= LEAST_DOCUMENTS &&
            100 * most >= LEAST_PERCENT * (size_t)s->suspects.items[all[i].suspect].sampled &&
            !add_shortcut(t, s, best, a))
            return false;
        most = 0;
    }
    return true;
}

static bool probe_suspects(task *t, shortcut_search *s)
{
    const audit *a = s->audit;
    string_list terms = a->words.terms;
    terms.ends.count = a->training_terms;
    for (size_t w = 0; w < t->threads; w++)
        if (!context_finder_init(t, &s->workers[w].finder, &a->words.settings, terms))
            return false;
    if (!parallel_ranges(t, "finding shortcuts", s->starts.count - 1, ROWS_A_PIECE, probe_piece, s))
        return false;
    for (context_worker *w = s->workers + 1; w < s->workers + t->threads; w++) {
        for (size_t i = 0; i < w->sightings.count; i++)
            if (!array_push(t, &s->workers->sightings, w->sightings.items[i]))
                return false;
        array_release(&w->sightings);
    }
    return true;
}

bool find_shortcuts(task *t, audit *a)
{
    if (a->words.settings.is_vectors)
        return true;
    pool scratch;
    task step = step_begin(t, &scratch);
    shortcut_search s = {.audit = a};
    bool ok = NEW(&step, s.workers, t->threads) && list_distinct(&step, &s) &&
              list_suspects(&step, &s) && list_probes(&step, &s) && probe_suspects(&step, &s) &&
              list_shortcuts(t, &s, s.workers->sightings.items, s.workers->sightings.count, a);
    for (size_t w = 0; s.workers && w < t->threads; w++)
        analyzer_finish(&s.workers[w].finder.analyzer);
    return step_end(t, &step, ok);
}
