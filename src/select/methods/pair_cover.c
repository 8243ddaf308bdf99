/* pairs:theta, the greedy set cover of the pairs. It needs no levels: a term separates the pairs
 * that it splits within a pattern. So --until-separated can afford all documents, and a support set
 * is one of the whole corpus. */
#include "select/methods/pair_levels.h"

typedef struct split_count {
    uint32_t in_class, in_rest;
} split_count;

typedef struct cover {
    partition partition;
    split_count *with; /* by pattern: its documents that have the term in hand */
    uint32_t *touched;
    uint64_t *bounds; /* by place: a gain never grows, so an earlier one bounds it */
} cover;

static uint64_t gain_of(cover *c, uint32_t term)
{
    const incidence *in = c->partition.incidence;
    const pattern *patterns = c->partition.patterns.items;
    id_span documents = documents_with(in, term);
    size_t count = 0;
    for (size_t i = 0; i < documents.count; i++) {
        uint32_t own = c->partition.pattern_of.items[documents.ids[i]];
        if (!patterns[own].in_class || !patterns[own].in_rest)
            continue;
        if (!c->with[own].in_class && !c->with[own].in_rest)
            c->touched[count++] = own;
        ++*(documents.ids[i] < in->T ? &c->with[own].in_class : &c->with[own].in_rest);
    }
    uint64_t gain = 0;
    for (size_t i = 0; i < count; i++) {
        split_count with = c->with[c->touched[i]];
        const pattern *all = &patterns[c->touched[i]];
        gain += (uint64_t)with.in_class * (all->in_rest - with.in_rest) +
                (uint64_t)with.in_rest * (all->in_class - with.in_class);
        c->with[c->touched[i]] = (split_count){0, 0};
    }
    return gain;
}

static size_t best_place(cover *c, const id_array *order)
{
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < order->count; i++) {
        if (order->items[i] == NO_ID || (best != SIZE_MAX && c->bounds[i] <= c->bounds[best]))
            continue;
        c->bounds[i] = gain_of(c, order->items[i]);
        if (best == SIZE_MAX || c->bounds[i] > c->bounds[best])
            best = i;
    }
    return best;
}

static bool choose_cover(task *t, const method *m, selector *s)
{
    (void)m;
    cover c = {0};
    pair_sample sample = {0};
    const incidence *in =
        s->stops_when_separated ? &s->problem->incidence : pair_sample_draw(t, s, &sample);
    if (!in || !order_for_pairs(t, s, false) || !partition_begin(t, &c.partition, in) ||
        !NEW(t, c.with, s->counts->documents) || !NEW(t, c.touched, s->counts->documents) ||
        !NEW(t, c.bounds, s->candidates.count))
        return false;
    for (size_t i = 0; i < s->candidates.count; i++) {
        uint64_t a = in->in_class.items[s->candidates.items[i]];
        uint64_t b = documents_with(in, s->candidates.items[i]).count - a;
        c.bounds[i] = a * (in->F - b) + b * (in->T - a);
    }
    while (s->chosen.count < s->candidates.count && !selector_is_done(s)) {
        uint32_t *best = &s->candidates.items[best_place(&c, &s->candidates)];
        partition_add(&c.partition, *best);
        if (!selector_choose(t, s, *best, (double)c.partition.separated / ((double)in->T * in->F)))
            return false;
        *best = NO_ID;
    }
    partition_release(&c.partition);
    release(c.with);
    release(c.touched);
    release(c.bounds);
    pair_sample_release(&sample);
    return true;
}

const method_family theta_family = {
    "pairs:theta",
    NULL,
    choose_cover,
    true,
    "the share of pairs separated so far",
    "pairs:theta",
    "the pairs with h > 0",
    "The greedy set cover: with --until-separated 1, a small support set."};
