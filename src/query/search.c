/* No score is known until the whole collection has been counted, so the documents that have a term
 * of the query wait in two spools (buffers that spill to disk): one of counts and one of texts. */
#include "query/search.h"

#include "base/sort.h"
#include "platform/spool.h"
#include "read/sink.h"
#include "text/analyzer.h"
#include "text/passage.h"
#include "text/term_span.h"

#include <math.h>

enum { LONGEST_QUERY = 64 << 10 };

/* A record of the `candidates` spool. A term_hit follows for each query term in the document. */
typedef struct candidate {
    uint64_t record;
    uint64_t offset; /* of its name, kept cells and text in the `texts` spool */
    uint32_t sizes[3];
    uint32_t length, hit_count, unused;
} candidate;

typedef struct term_hit {
    uint32_t term, count;
} term_hit;

typedef struct search {
    const search_request *request;
    text_settings settings;
    string_set terms;
    id_array repeats;      /* by term: how often the query has it */
    uint64_t *occurrences; /* by term, in the collection */
    uint64_t length, matches;
    spool candidates, texts;
} search;

typedef struct searcher {
    search *search;
    analyzer analyzer;
    id_array term_of; /* by the analyzer's term: the query's term, or NO_ID */
    uint32_t *counts; /* by the query's term, within one document */
    ARRAY(term_hit) hits;

    /* Of the current batch. */
    buffer candidates, texts;
    uint64_t length;
} searcher;

static bool read_query(task *t, search *s, slice query)
{
    if (query.size > LONGEST_QUERY)
        return fail_usage(t, "the query is longer than the limit of 64 KiB");
    analyzer a;
    text_faults faults = {0};
    bool ok = analyzer_init(t, &a, &s->settings) &&
              analyze(t, &a, &(document){.fields = &query, .field_count = 1}, &faults);
    for (size_t i = 0; ok && i < a.terms.count; i++) {
        uint32_t id;
        ok = string_set_add(t, &s->terms, strings_at(&a.vocabulary.terms, a.terms.items[i]), &id) &&
             array_extend(t, &s->repeats, (size_t)id + 1) && ++s->repeats.items[id];
    }
    analyzer_finish(&a);
    if (ok && faults.invalid_bytes)
        return fail_usage(t, "the query is not UTF-8 text");
    if (ok && !s->repeats.count)
        return fail_usage(t, "the query has no term%s",
                          a.dropped & (DROPPED_SHORT | DROPPED_STOPWORD)
                              ? " that --stopwords and --min-length leave"
                              : "");
    return ok && NEW(t, s->occurrences, s->repeats.count);
}

static void close_searcher(void *part)
{
    analyzer_finish(&((searcher *)part)->analyzer);
}

static bool init_searcher(task *t, void *context, void *part)
{
    searcher *s = part;
    s->search = context;
    size_t terms = s->search->repeats.count;
    return analyzer_init(t, &s->analyzer, &s->search->settings) && NEW(t, s->counts, terms) &&
           array_reserve(t, &s->hits, terms);
}

static bool count_hits(task *t, searcher *s)
{
    const analyzer *a = &s->analyzer;
    if (!extend_id_map(t, &s->term_of, &a->vocabulary.terms, &s->search->terms))
        return false;
    s->hits.count = 0;
    for (size_t i = 0; i < a->terms.count; i++) {
        uint32_t term = s->term_of.items[a->terms.items[i]];
        if (term != NO_ID && !s->counts[term]++)
            s->hits.items[s->hits.count++].term = term;
    }
    for (term_hit *hit = s->hits.items; hit < s->hits.items + s->hits.count; hit++) {
        hit->count = s->counts[hit->term];
        s->counts[hit->term] = 0;
    }
    return true;
}

static bool take(task *t, void *part, const document *d, text_faults *faults)
{
    searcher *s = part;
    if (!require_text_input(t, d, "search needs"))
        return false;
    if (analyzer_memory(&s->analyzer) > vocabulary_budget(t)) {
        s->term_of.count = 0;
        if (!analyzer_restart(t, &s->analyzer))
            return false;
    }
    slice text;
    if (!analyze(t, &s->analyzer, d, faults) || !analyzer_text(t, &s->analyzer, d, &text) ||
        !count_hits(t, s))
        return false;
    s->length += s->analyzer.terms.count;
    candidate c = {.record = d->attributes.record + 1,
                   .offset = s->texts.count,
                   .sizes = {(uint32_t)d->attributes.name.size, (uint32_t)d->attributes.kept.size,
                             (uint32_t)text.size},
                   .length = (uint32_t)s->analyzer.terms.count,
                   .hit_count = (uint32_t)s->hits.count};
    return !c.hit_count ||
           (buffer_append(t, &s->candidates, (slice){(const char *)&c, sizeof c}) &&
            buffer_append(t, &s->candidates,
                          (slice){(const char *)s->hits.items, c.hit_count * sizeof(term_hit)}) &&
            buffer_append(t, &s->texts, d->attributes.name) &&
            buffer_append(t, &s->texts, d->attributes.kept) && buffer_append(t, &s->texts, text));
}

static size_t stored_size(const candidate *c)
{
    return sizeof *c + c->hit_count * sizeof(term_hit);
}

/* Appends a batch's candidates to the spool, preceded by their size in bytes. */
static bool deliver(task *t, void *part, uint64_t earlier_records)
{
    searcher *s = part;
    search *all = s->search;
    uint64_t size = s->candidates.count;
    for (size_t at = 0; at < size; all->matches++) {
        candidate *c = (candidate *)(s->candidates.items + at);
        const term_hit *hits = (const term_hit *)(c + 1);
        c->record += earlier_records;
        c->offset += spool_size(&all->texts);
        for (size_t i = 0; i < c->hit_count; i++)
            all->occurrences[hits[i].term] += hits[i].count;
        at += stored_size(c);
    }
    all->length += s->length;
    bool ok =
        !size || (spool_append(t, &all->candidates, (slice){(const char *)&size, sizeof size}) &&
                  spool_append(t, &all->candidates, buffer_slice(&s->candidates)) &&
                  spool_append(t, &all->texts, buffer_slice(&s->texts)));
    s->candidates.count = s->texts.count = s->length = 0;
    return ok;
}

/* `counts_by_term` is all zeros before and after. Terms are taken in the query's order, so that
 * equal documents tie exactly. */
static double log_likelihood(const search *s, const candidate *c, uint32_t *counts_by_term)
{
    const search_request *o = s->request;
    const term_hit *hits = (const term_hit *)(c + 1);
    for (size_t i = 0; i < c->hit_count; i++)
        counts_by_term[hits[i].term] = hits[i].count;
    double sum = 0;
    for (size_t term = 0; term < s->repeats.count; counts_by_term[term++] = 0) {
        double background = (double)s->occurrences[term] / (double)s->length;
        double count = counts_by_term[term];
        if (background > 0)
            sum += s->repeats.items[term] *
                   log(o->dirichlet > 0
                           ? (count + o->dirichlet * background) / (c->length + o->dirichlet)
                           : o->lambda * (count / c->length) + (1 - o->lambda) * background);
    }
    return sum;
}

/* Fills `best` with the best candidates' scores and spool offsets. Ties go to the earlier one. */
static bool find_best(task *t, const search *s, size_t wanted, keyed_array *best)
{
    buffer batch_bytes = {0};
    uint32_t *counts_by_term;
    if (!NEW(t, counts_by_term, s->repeats.count))
        return false;
    for (uint64_t offset = 0, size, end = spool_size(&s->candidates); offset < end;
         offset += size) {
        if (!report_progress(t, "ranking", offset, end) ||
            !spool_read(t, &s->candidates, offset, sizeof size, &batch_bytes))
            return false;
        memcpy(&size, batch_bytes.items, sizeof size);
        if (!spool_read(t, &s->candidates, offset += sizeof size, size, &batch_bytes))
            return false;
        for (size_t at = 0; at < size;) {
            const candidate *c = (const candidate *)(batch_bytes.items + at);
            double likelihood = log_likelihood(s, c, counts_by_term);
            if (!array_push(t, best, (keyed){~key_of_real(likelihood), offset + at}))
                return false;
            at += stored_size(c);
        }
        if (best->count < 2 * wanted && offset + size < end)
            continue;
        if (!keyed_array_sort(t, best))
            return false;
        best->count = MIN(best->count, wanted);
    }
    return true;
}

/* Replaces the text with a passage around the rarest query term that it has. */
static bool find_passage(task *t, const search *s, analyzer *a, slice *text)
{
    slice span = {0};
    passage cut = {0};
    if (!strip_text(t, &a->stripper, s->settings.strip, text) ||
        !analyze_text(t, a, *text = slice_trim(*text)))
        return false;
    slice rarest = slice_of("");
    uint64_t fewest = UINT64_MAX;
    for (size_t i = 0; i < a->terms.count; i++) {
        uint32_t term =
            string_set_find(&s->terms, strings_at(&a->vocabulary.terms, a->terms.items[i]));
        if (term != NO_ID && s->occurrences[term] < fewest) {
            fewest = s->occurrences[term];
            rarest = strings_at(&s->terms.list, term);
        }
    }
    if (!prepare_term_spans(t, a, *text) || !find_term_span(t, a, *text, rarest, &span) ||
        !cut_passage(t, *text, span, &cut))
        return false;
    *text = buffer_slice(&cut.text);
    return true;
}

static bool fetch(task *t, const search *s, analyzer *a, keyed ranked, buffer *bytes,
                  findings *result)
{
    candidate c;
    if (!spool_read(t, &s->candidates, ranked.value, sizeof c, bytes))
        return false;
    memcpy(&c, bytes->items, sizeof c);
    size_t head = (size_t)c.sizes[0] + c.sizes[1];
    if (!spool_read(t, &s->texts, c.offset, head + c.sizes[2], bytes))
        return false;
    const char *copy = copy_text(t, (slice){bytes->items, head});
    found_document found = {{copy, c.sizes[0]},
                            {copy ? copy + c.sizes[0] : NULL, c.sizes[1]},
                            {bytes->items + head, c.sizes[2]},
                            .record = c.record,
                            .score = real_of_key(~ranked.key)};
    return copy && find_passage(t, s, a, &found.text) && array_push(t, &result->documents, found);
}

static bool rank(task *t, const search *s, findings *result)
{
    for (size_t term = 0; term < s->repeats.count; term++)
        if (!s->occurrences[term])
            notify(t, "dropped '%s' from the query, since no document has it",
                   shown(strings_at(&s->terms.list, term)).text);
    text_settings stripped = s->settings; /* find_passage strips first, to show the result */
    stripped.strip = 0;
    keyed_array best = {0};
    buffer bytes = {0};
    analyzer a;
    bool ok = analyzer_init(t, &a, &stripped) && find_best(t, s, s->request->results, &best);
    for (size_t i = 0; ok && i < best.count; i++)
        ok = report_progress(t, "fetching", i, best.count) &&
             fetch(t, s, &a, best.items[i], &bytes, result);
    analyzer_finish(&a);
    if (ok)
        notify(t, "found a term of the query in %s", counted(s->matches, "document").text);
    return ok;
}

bool search_documents(task *t, slice query, const search_request *request, const input *in,
                      findings *result)
{
    search s = {.request = request};
    reading r = {0};
    sink into = {.context = &s,
                 .part_size = sizeof(searcher),
                 .init_part = init_searcher,
                 .take = take,
                 .close_part = close_searcher,
                 .deliver = deliver,
                 .labels = LABELS_IGNORED};
    *result = (findings){0};
    bool ok = settings_make(t, &request->terms, &s.settings) && read_query(t, &s, query) &&
              read_collection(t, in, &into, &r) && rank(t, &s, result);
    result->kept_names = r.kept_names;
    spool_close(&s.candidates);
    spool_close(&s.texts);
    return ok;
}
