/* pairs:theta, the greedy set cover of the pairs. It needs no levels, because a term newly
 * separates just the pairs that it splits within a pattern. So --until-separated can afford to use
 * all documents, and the resulting support set holds for the whole corpus. */
#include "select/methods/pair_levels.h"

typedef struct cover {
    partition partition;
    side_counts *with; /* by pattern: its documents that have the term being scored */
    uint32_t *touched;
    uint64_t *sums;   /* by term: see sum_open_pairs */
    uint64_t *bounds; /* by candidate: its last known gain, a bound since gains never grow */
} cover;

static uint64_t gain_of(cover *c, uint32_t term)
{
    const incidence *in = c->partition.incidence;
    const pattern *patterns = c->partition.patterns.items;
    id_span documents = documents_with(in, term);
    const uint32_t *pattern_of = c->partition.pattern_of.items;
    size_t a = in->in_class.items[term];
    size_t count = 0;
    for (size_t i = 0; i < a; i++) {
        uint32_t id = c->touched[count] = pattern_of[documents.ids[i]];
        count += !c->with[id].a++;
    }
    for (size_t i = a; i < documents.count; i++) {
        uint32_t id = c->touched[count] = pattern_of[documents.ids[i]];
        count += !(c->with[id].b++ | c->with[id].a);
    }
    uint64_t gain = 0;
    for (size_t i = 0; i < count; i++) {
        side_counts with = c->with[c->touched[i]];
        const pattern *all = &patterns[c->touched[i]];
        gain += (uint64_t)with.a * (all->in_rest - with.b) +
                (uint64_t)with.b * (all->in_class - with.a);
        c->with[c->touched[i]] = (side_counts){0, 0};
    }
    return gain;
}

/* The pairs of the document that are not separated yet. */
static uint32_t open_pairs(const partition *p, uint32_t d)
{
    const pattern *own = &p->patterns.items[p->pattern_of.items[d]];
    return d < p->incidence->T ? own->in_rest : own->in_class;
}

/* A term gains at most the open pairs of its documents. If few documents have any, these are summed
 * for each term; the result is the most that one of the other documents has, on each side. */
static side_counts sum_open_pairs(cover *c)
{
    const incidence *in = c->partition.incidence;
    uint32_t documents = in->T + in->F;
    size_t open = 0;
    side_counts most = {0, 0};
    for (uint32_t d = 0; d < documents; d++) {
        uint32_t pairs = open_pairs(&c->partition, d);
        c->touched[open] = d;
        open += pairs > 0;
        most = d < in->T ? (side_counts){MAX(most.a, pairs), 0}
                         : (side_counts){most.a, MAX(most.b, pairs)};
    }
    if (open > documents / 8)
        return most;
    memset(c->sums, 0, in->in_class.count * sizeof *c->sums);
    for (size_t i = 0; i < open; i++) {
        uint32_t pairs = open_pairs(&c->partition, c->touched[i]);
        id_span terms = terms_of(in, c->touched[i]);
        for (size_t j = 0; j < terms.count; j++)
            c->sums[terms.ids[j]] += pairs;
    }
    return (side_counts){0, 0};
}

static size_t best_candidate(cover *c, const id_array *order)
{
    const incidence *in = c->partition.incidence;
    uint64_t left = (uint64_t)in->T * in->F - c->partition.separated;
    side_counts most = left ? sum_open_pairs(c) : (side_counts){0, 0};
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < order->count && (best == SIZE_MAX || c->bounds[best] < left); i++) {
        uint32_t term = order->items[i];
        if (term == NO_ID || (best != SIZE_MAX && c->bounds[i] <= c->bounds[best]))
            continue;
        side_counts n = side_counts_of(in, term);
        uint64_t bound = c->sums[term] + (uint64_t)n.a * most.a + (uint64_t)n.b * most.b;
        c->bounds[i] = MIN(c->bounds[i], bound);
        if (best != SIZE_MAX && c->bounds[i] <= c->bounds[best])
            continue;
        c->bounds[i] = gain_of(c, term);
        if (best == SIZE_MAX || c->bounds[i] > c->bounds[best])
            best = i;
    }
    return best;
}

bool choose_by_pair_cover(task *t, const method *m, selector *s)
{
    (void)m;
    cover c = {0};
    const incidence *in = s->stops_when_separated ? &s->problem->incidence : pair_documents(t, s);
    if (!in || !order_for_pairs(t, s, false) || !partition_begin(t, &c.partition, in) ||
        !NEW(t, c.with, s->counts->documents) || !NEW(t, c.touched, s->counts->documents + 1) ||
        !NEW(t, c.sums, in->in_class.count) || !NEW(t, c.bounds, s->candidates.count))
        return false;
    for (size_t i = 0; i < s->candidates.count; i++) {
        side_counts n = side_counts_of(in, s->candidates.items[i]);
        c.bounds[i] = (uint64_t)n.a * (in->F - n.b) + (uint64_t)n.b * (in->T - n.a);
    }
    while (s->chosen.count < s->candidates.count && !selector_is_done(s)) {
        uint32_t *best = &s->candidates.items[best_candidate(&c, &s->candidates)];
        partition_add(&c.partition, *best);
        if (!selector_choose(t, s, *best, (double)c.partition.separated / ((double)in->T * in->F)))
            return false;
        *best = NO_ID;
    }
    return true;
}
