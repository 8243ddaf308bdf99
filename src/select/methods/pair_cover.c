/* pairs:theta, the greedy set cover of the pairs. It needs no levels, because a term newly
 * separates just the pairs that it splits within a pattern. So --until-separated can afford to use
 * all documents, and the resulting support set holds for the whole corpus. */
#include "select/methods/pair_levels.h"

typedef struct cover {
    partition partition;
    side_counts *with; /* by pattern: its documents that have the term being scored */
    uint32_t *touched;
    uint64_t left;    /* the pairs that are not separated yet */
    uint64_t *bounds; /* by candidate: its last known gain, a bound since gains never grow */
} cover;

static uint64_t gain_of(cover *c, uint32_t term)
{
    const incidence *in = c->partition.incidence;
    const pattern *patterns = c->partition.patterns.items;
    id_span documents = documents_with(in, term);
    size_t count = 0;
    for (size_t i = 0; i < documents.count; i++) {
        uint32_t id = c->partition.pattern_of.items[documents.ids[i]];
        if (!patterns[id].in_class || !patterns[id].in_rest)
            continue;
        if (!c->with[id].a && !c->with[id].b)
            c->touched[count++] = id;
        ++*(documents.ids[i] < in->T ? &c->with[id].a : &c->with[id].b);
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

/* The most documents of each side in a pattern that has both. */
static side_counts largest_mixed(const partition *p)
{
    side_counts most = {0, 0};
    for (const pattern *g = p->patterns.items; g < p->patterns.items + p->patterns.count; g++)
        if (g->in_class && g->in_rest)
            most = (side_counts){MAX(most.a, g->in_class), MAX(most.b, g->in_rest)};
    return most;
}

static size_t best_candidate(cover *c, const id_array *order)
{
    side_counts most = largest_mixed(&c->partition);
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < order->count && (best == SIZE_MAX || c->bounds[best] < c->left); i++) {
        if (order->items[i] == NO_ID || (best != SIZE_MAX && c->bounds[i] <= c->bounds[best]))
            continue;
        side_counts n = side_counts_of(c->partition.incidence, order->items[i]);
        c->bounds[i] = MIN(c->bounds[i], (uint64_t)n.a * most.b + (uint64_t)n.b * most.a);
        if (best != SIZE_MAX && c->bounds[i] <= c->bounds[best])
            continue;
        c->bounds[i] = gain_of(c, order->items[i]);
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
        !NEW(t, c.with, s->counts->documents) || !NEW(t, c.touched, s->counts->documents) ||
        !NEW(t, c.bounds, s->candidates.count))
        return false;
    for (size_t i = 0; i < s->candidates.count; i++) {
        side_counts n = side_counts_of(in, s->candidates.items[i]);
        c.bounds[i] = (uint64_t)n.a * (in->F - n.b) + (uint64_t)n.b * (in->T - n.a);
    }
    while (s->chosen.count < s->candidates.count && !selector_is_done(s)) {
        c.left = (uint64_t)in->T * in->F - c.partition.separated;
        uint32_t *best = &s->candidates.items[best_candidate(&c, &s->candidates)];
        partition_add(&c.partition, *best);
        if (!selector_choose(t, s, *best, (double)c.partition.separated / ((double)in->T * in->F)))
            return false;
        *best = NO_ID;
    }
    return true;
}
