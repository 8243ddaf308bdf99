#include "select/selector.h"

static bool open_class(task *t, selector *s, const vocabulary_bands *bands, uint32_t class,
                       random_stream random)
{
    s->settings = bands->settings;
    s->class = class;
    s->random = random;
    s->class_seed = random.state;
    s->has_spare_groups = s->has_admitted = false;
    /* An array stays in the pool where it was first allocated, so these outlive a method's pool. */
    return array_reserve(t, &s->chosen, 1) && array_reserve(t, &s->top.heap, 1) &&
           array_reserve(t, &s->candidates, 1) && array_reserve(t, &s->group_merits, 1) &&
           array_reserve(t, &s->admitted, 1) && groups_make(t, s->counts, bands, class, &s->groups);
}

bool selector_open_counts(task *t, selector *s, const counts *c, const vocabulary_bands *bands,
                          uint32_t class)
{
    s->counts = c;
    return open_class(t, s, bands, class, class_random(t, c, class));
}

bool selector_open_problem(task *t, selector *s, problem *p, random_stream random)
{
    groups_release(&s->groups); /* each problem numbers its terms differently */
    s->counts = &p->counts;
    s->problem = p;
    return open_class(t, s, &p->bands, 0, random);
}

void selector_release(selector *s)
{
    groups_release(&s->groups);
    groups_release(&s->spare_groups);
    bands_release(&s->spare_bands);
    partition_release(&s->separation);
    array_release(&s->chosen);
    array_release(&s->top.heap);
    array_release(&s->candidates);
    array_release(&s->admitted);
    array_release(&s->group_merits);
}

bool selector_use_admission(task *t, selector *s, admission a)
{
    s->has_admitted &= s->any_sign == a.any_sign && s->drops_weak == a.drops_weak &&
                       s->drops_hapaxes == a.drops_hapaxes && s->groups.bands->unit == a.unit;
    s->any_sign = a.any_sign;
    s->drops_weak = a.drops_weak;
    s->drops_hapaxes = a.drops_hapaxes;
    if (s->groups.bands->unit == a.unit)
        return true;
    if (!s->has_spare_groups) {
        groups_release(&s->spare_groups);
        bands_release(&s->spare_bands);
        if (!bands_make(t, s->counts, s->settings, a.unit, &s->spare_bands) ||
            !groups_make(t, s->counts, &s->spare_bands, s->class, &s->spare_groups))
            return false;
        s->has_spare_groups = true;
    }
    term_groups other = s->spare_groups;
    s->spare_groups = s->groups;
    s->groups = other;
    return true;
}

bool selector_admits(const selector *s, const term_group *group)
{
    return (s->any_sign || group->sign > 0) && group->has_min_class_df &&
           group->q <= (s->drops_weak ? WEAK_Q : s->settings->max_q) &&
           !(s->drops_hapaxes && group->a + group->b == 1);
}

static bool list_admitted(task *t, selector *s)
{
    if (s->has_admitted)
        return true;
    const term_groups *g = &s->groups;
    bool *is_admitted;
    if (!NEW(t, is_admitted, g->groups.count))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < g->groups.count; i++) {
        is_admitted[i] = selector_admits(s, &g->groups.items[i]);
        count += is_admitted[i] ? g->groups.items[i].size : 0;
    }
    if (!array_reserve(t, &s->admitted, count))
        return false;
    s->admitted.count = 0;
    for (uint32_t term = 0; s->admitted.count < count; term++)
        if (g->bands->band_of[term] != NO_ID && is_admitted[group_of(g, term)])
            s->admitted.items[s->admitted.count++] = (admitted_term){term, group_of(g, term)};
    release(is_admitted);
    return s->has_admitted = true;
}

bool selector_list_candidates(task *t, selector *s)
{
    if (!list_admitted(t, s) || !array_reserve(t, &s->candidates, s->admitted.count + 1))
        return false;
    s->candidates.count = s->admitted.count;
    for (size_t i = 0; i < s->admitted.count; i++)
        s->candidates.items[i] = s->admitted.items[i].term;
    return true;
}

/* The dense rank of each group: 0 for the best merit, and equal ranks for equal merits. */
static bool rank_groups(task *t, selector *s, uint32_t *ranks)
{
    size_t count = s->groups.groups.count;
    keyed *sorted;
    if (!NEW(t, sorted, 2 * count))
        return false;
    for (size_t i = 0; i < count; i++)
        sorted[i] = (keyed){~key_of_real(s->group_merits.items[i]), i};
    sort_keyed(sorted, sorted + count, count);
    for (size_t i = 1; i < count; i++)
        ranks[sorted[i].value] = ranks[sorted[i - 1].value] + (sorted[i].key != sorted[i - 1].key);
    release(sorted);
    return true;
}

/* A counting sort, since the terms have only as many merits as there are groups. */
static bool order_by_groups(task *t, selector *s)
{
    size_t groups = s->groups.groups.count;
    uint32_t *ranks;
    if (!NEW(t, ranks, 2 * groups + 1) || !rank_groups(t, s, ranks))
        return false;
    uint32_t *starts = ranks + groups;
    for (size_t i = 0; i < groups; i++)
        if (selector_admits(s, &s->groups.groups.items[i]))
            starts[ranks[i] + 1] += s->groups.groups.items[i].size;
    for (size_t i = 0; i < groups; i++)
        starts[i + 1] += starts[i];
    for (const admitted_term *a = s->admitted.items; a < s->admitted.items + s->admitted.count; a++)
        s->candidates.items[starts[ranks[a->group]]++] = a->term;
    release(ranks);
    return true;
}

bool selector_order_candidates(task *t, selector *s, const scorer *by)
{
    if (!selector_list_candidates(t, s) || !selector_use_score(t, s, by))
        return false;
    if (by->score->of_table)
        return order_by_groups(t, s);
    size_t count = s->candidates.count;
    keyed *sorted;
    if (!NEW(t, sorted, 2 * count))
        return false;
    for (size_t i = 0; i < count; i++)
        sorted[i] = (keyed){~key_of_real(term_merit(s, by, s->candidates.items[i])),
                            s->candidates.items[i]};
    sort_keyed(sorted, sorted + count, count);
    for (size_t i = 0; i < count; i++)
        s->candidates.items[i] = (uint32_t)sorted[i].value;
    release(sorted);
    return true;
}

static bool score_groups(task *t, selector *s, const scorer *by, bool only_admitted)
{
    const term_groups *g = &s->groups;
    if (!by->score->of_table)
        return !by->score->of_weights || problem_need_weights(t, s->problem);
    if (!array_reserve(t, &s->group_merits, g->groups.count))
        return false;
    for (size_t i = 0; i < g->groups.count; i++)
        if (!only_admitted || selector_admits(s, &g->groups.items[i]))
            s->group_merits.items[i] = merit_of(
                by, score_table(by, g->groups.items[i].a, g->groups.items[i].b, g->T, g->F));
    return true;
}

bool selector_use_score(task *t, selector *s, const scorer *by)
{
    return score_groups(t, s, by, false);
}

static double merit_by_tokens(const selector *s, const scorer *by, uint32_t term, uint64_t in_class,
                              uint64_t in_rest)
{
    const term_groups *g = &s->groups;
    term_statistics facts = {.term = strings_at(&s->counts->terms, term),
                             .class_seed = s->class_seed,
                             .tokens_in_class = (double)in_class,
                             .tokens_in_rest = (double)in_rest,
                             .class_tokens = (double)g->class_tokens,
                             .rest_tokens = (double)(g->bands->tokens - g->class_tokens)};
    return merit_of(by, scorer_finish(by, by->score->of_term(&facts)));
}

static double merit_by_weights(const scorer *by, const term_weights *weights)
{
    return merit_of(by, scorer_finish(by, by->score->of_weights(weights)));
}

double term_merit(const selector *s, const scorer *by, uint32_t term)
{
    const term_groups *g = &s->groups;
    if (by->score->of_table)
        return s->group_merits.items[group_of(g, term)];
    if (by->score->of_weights)
        return merit_by_weights(by, problem_weights(s->problem, term));
    table_counts tokens = table_of_term(g, s->counts, UNIT_TOKENS, term);
    return merit_by_tokens(s, by, term, tokens.a, tokens.b);
}

double feature_merit(const selector *s, const scorer *by, uint32_t term, uint32_t a, uint32_t b)
{
    uint32_t T = (uint32_t)s->groups.T;
    uint32_t F = (uint32_t)s->groups.F;
    if (by->score->of_table)
        return merit_of(by, score_table(by, a, b, T, F));
    if (by->score->of_term)
        return merit_by_tokens(s, by, term, a, b);
    weight_run runs[] = {{0, T - a, F - b}, {1, a, b}};
    weight_summary summary = {0};
    return merit_by_weights(by, &(term_weights){runs, COUNT_OF(runs), T, F, &summary});
}

static void offer_group(selector *s, const scorer *by, size_t index)
{
    const term_group *group = &s->groups.groups.items[index];
    for (const uint32_t *term = group->terms; term < group->terms + group->span; term++) {
        /* Stop once no later term of the group can enter. Ids rise if a is 0; else assume id 0. */
        if (by->score->of_table &&
            !top_admits(&s->top, (ranked){s->group_merits.items[index], group->a ? 0 : *term}))
            return;
        if (group_has(&s->groups, group, *term))
            top_offer(&s->top, (ranked){term_merit(s, by, *term), *term});
    }
}

bool selector_rank(task *t, selector *s, const scorer *by, size_t count)
{
    if (!score_groups(t, s, by, true) ||
        !top_begin(t, &s->top, MIN(count, s->groups.bands->term_count)))
        return false;
    /* Where every term must be scored, the order of ids reads a problem's memory in sequence. */
    bool is_by_id = s->problem && !by->score->of_table;
    if (is_by_id && !list_admitted(t, s))
        return false;
    for (size_t i = 0; is_by_id && i < s->admitted.count; i++) {
        uint32_t term = s->admitted.items[i].term;
        top_offer(&s->top, (ranked){term_merit(s, by, term), term});
    }
    for (size_t i = 0; !is_by_id && i < s->groups.groups.count; i++)
        if (selector_admits(s, &s->groups.groups.items[i]))
            offer_group(s, by, i);
    top_finish(&s->top);
    return true;
}

bool selector_choose(task *t, selector *s, uint32_t term, double value)
{
    if (s->stops_when_separated)
        partition_add(&s->separation, term);
    return array_push(t, &s->chosen, (chosen_term){term, value});
}
