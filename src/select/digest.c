#include "select/digest.h"

#include "base/random.h"
#include "select/classes.h"
#include "select/shared.h"

#define WHAT_WORKS \
    "Scores that need only counts work, such as info-gain, chi2, bns, odds-ratio and log-odds-z"

static bool ranks_by_mean(const selection_request *request)
{
    return request->is_shared && request->combine == COMBINE_MEAN;
}

static bool take_fingerprint(task *t, const selection_request *request, uint64_t *fingerprint)
{
    const selection_settings *o = &request->settings;
    const scorer *by = request->method.scorers.items;
    buffer text = {0};
    if (!buffer_print(t, &text, "%s %a %zu %d %d %d %a %a %d %a %d", request->method.name,
                      by->smoothing, request->k, request->method.any_sign, ranks_by_mean(request),
                      o->max_q < 1, (double)o->min_class_df, o->min_df.value, o->min_df.is_share,
                      o->max_df.value, o->max_df.is_share))
        return false;
    *fingerprint = hash_bytes(buffer_slice(&text), t->job->seed);
    for (size_t i = 0; i < o->classes.count; i++)
        *fingerprint = hash_bytes(slice_of(o->classes.items[i]), *fingerprint);
    *fingerprint |= 1;
    return true;
}

bool digest_check_request(task *t, const selection_request *request, uint64_t *fingerprint)
{
    phrase name = shown(slice_of(request->method.name));
    if (request->needs_documents)
        return fail_usage(t, "'%s' needs all the documents on one machine. " WHAT_WORKS, name.text);
    if (!method_plain_score(&request->method))
        return fail_usage(t,
                          "'%s' shifts each score by its best in the whole vocabulary, so it needs "
                          "that on one machine. " WHAT_WORKS,
                          name.text);
    return take_fingerprint(t, request, fingerprint);
}

typedef struct narrowing {
    selection_source source;
    class_worker worker;
    bool has_max_q;
    double *means;     /* by term, if they rank; else NULL */
    uint32_t *part_of; /* by term: 0 if it is kept, else NO_ID */
    keyed_array order;
} narrowing;

static bool order_groups_by_evidence(task *t, narrowing *n)
{
    const selector *s = &n->worker.selector;
    n->order.count = 0;
    for (size_t i = 0; i < s->groups.groups.count; i++) {
        const term_group *group = &s->groups.groups.items[i];
        contingency table = contingency_of(group->a, group->b, s->groups.T, s->groups.F, 0);
        if (selector_admits(s, group) &&
            !array_push(t, &n->order, (keyed){~key_of_real(g_statistic(&table)), i}))
            return false;
    }
    return keyed_array_sort(t, &n->order);
}

/* --max-q admits the terms whose G statistic reaches a bound that only the whole vocabulary can
 * tell. So terms are offered by falling G, and any that is among the best k so far is kept. */
static bool rank_by_falling_evidence(task *t, narrowing *n, const scorer *by, size_t k)
{
    selector *s = &n->worker.selector;
    if (!selector_use_score(t, s, by) || !order_groups_by_evidence(t, n) ||
        !top_begin(t, &s->top, MIN(k, n->source.bands.term_count)))
        return false;
    for (size_t i = 0; i < n->order.count; i++) {
        const term_group *group = &s->groups.groups.items[n->order.items[i].value];
        for (const uint32_t *term = group->terms; term < group->terms + group->span; term++) {
            if (!group_has(&s->groups, group, *term))
                continue;
            ranked candidate = {n->means ? n->means[*term] : term_merit(s, by, *term), *term};
            if (n->has_max_q && top_admits(&s->top, candidate))
                n->part_of[*term] = 0;
            top_offer(&s->top, candidate);
        }
    }
    return true;
}

/* Every list, shared or not, is drawn from the best k that some class admits. */
static bool keep_best_of_class(task *t, narrowing *n, uint32_t class)
{
    const selection_request *request = n->source.request;
    const scorer *by = request->method.scorers.items;
    selector *s = &n->worker.selector;
    s->any_sign = request->method.any_sign;
    if (!open_class(t, &n->source, &n->worker, class) ||
        !(n->has_max_q || n->means ? rank_by_falling_evidence(t, n, by, request->k)
                                   : selector_rank(t, s, by, request->k)))
        return false;
    for (size_t i = 0; i < s->top.heap.count; i++)
        n->part_of[s->top.heap.items[i].term] = 0;
    return true;
}

/* One term below, within and above the admitted frequencies, so that check_terms_are_left says of
 * the digests what it would of the whole vocabulary. */
static void keep_only_witnesses(const selection_settings *o, const counts *c, uint32_t *part_of)
{
    df_range range = admitted_range(o, c);
    bool is_seen[4] = {false};
    for (size_t term = 0; term < strings_count(&c->terms); term++) {
        uint32_t documents = c->term_documents[term];
        size_t side = (documents < range.least ? 1U : 0U) + (documents > range.most ? 2U : 0U);
        part_of[term] = is_seen[side] ? NO_ID : 0;
        is_seen[side] = true;
    }
}

static bool is_omitted_test(const narrowing *n, size_t term)
{
    return n->part_of[term] == NO_ID && n->source.bands.band_of[term] != NO_ID;
}

static bool make_histograms(task *t, const narrowing *n, whole_corpus *whole)
{
    const counts *c = n->source.counts;
    for (size_t term = 0; term < strings_count(&c->terms); term++)
        if (is_omitted_test(n, term) &&
            !array_push(t, &whole->bands, (keyed){table_key(c->term_documents[term], 0), 1}))
            return false;
    for (size_t i = 0; i < n->source.classes.count; i++) {
        const class_counts *class = &c->classes[n->source.classes.items[i]];
        keyed_array *tables = &whole->tables[n->source.classes.items[i]];
        for (size_t j = 0; j < class->terms.count; j++) {
            term_count entry = class->terms.items[j];
            keyed table = {table_key(c->term_documents[entry.term], entry.documents), 1};
            if (is_omitted_test(n, entry.term) && !array_push(t, tables, table))
                return false;
        }
        if (!histogram_compact(t, tables))
            return false;
    }
    return histogram_compact(t, &whole->bands);
}

/* What is wrong with the classes is the same in every shard, so it is left to the last step. */
static bool choose_classes_silently(task *t, const counts *c, const text_list *named,
                                    id_array *classes)
{
    task silent = *t;
    silent.is_silent = true;
    if (choose_classes(&silent, c, named, classes) || silent.error.status == TERMSIFT_ERROR_DATA)
        return true;
    t->error = silent.error;
    return false;
}

bool digest_make(task *t, const selection_request *request, shard *s)
{
    const counts *c = &s->counts;
    narrowing n = {.source = {.request = request, .counts = c},
                   .has_max_q = request->settings.max_q < 1};
    const id_array *classes = &n.source.classes;
    selection_settings settings = request->settings;
    settings.max_q = 1; /* q-values within one shard mean nothing */
    if (!choose_classes_silently(t, c, &settings.classes, &n.source.classes) ||
        !bands_make(t, c, &settings, &n.source.bands) ||
        !NEW(t, n.part_of, strings_count(&c->terms)) ||
        (ranks_by_mean(request) && !find_mean_merits(t, &n.source, &n.means)))
        return false;
    keep_only_witnesses(&settings, c, n.part_of);
    for (size_t i = 0; i < classes->count; i++)
        if (!report_progress(t, "selecting", i, classes->count) ||
            !keep_best_of_class(t, &n, classes->items[i]))
            return false;
    counts kept = {0};
    if (!make_histograms(t, &n, &s->whole) || !counts_deal(t, c, n.part_of, &kept, 1))
        return false;
    s->omitted_terms = strings_count(&c->terms) - strings_count(&kept.terms);
    s->counts = kept;
    return true;
}
