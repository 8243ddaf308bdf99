#include "select/shared.h"

bool share_by_turns(task *t, const counts *c, const pick_array *lists, size_t list_count, size_t k,
                    pick_array *shared)
{
    keyed_array turns = {0};
    bool *is_chosen;
    size_t *next;
    if (!NEW(t, is_chosen, strings_count(&c->terms)) || !NEW(t, next, list_count))
        return false;
    for (size_t i = 0; i < list_count; i++)
        if (lists[i].count && !array_push(t, &turns, (keyed){~lists[i].items->T, i}))
            return false;
    if (!keyed_array_sort(t, &turns))
        return false;
    while (turns.count && shared->count < k) {
        size_t still_in = 0;
        for (size_t turn = 0; turn < turns.count && shared->count < k; turn++) {
            size_t i = turns.items[turn].value;
            while (next[i] < lists[i].count && is_chosen[lists[i].items[next[i]].term])
                next[i]++;
            if (next[i] == lists[i].count)
                continue;
            is_chosen[lists[i].items[next[i]].term] = true;
            if (!array_push(t, shared, lists[i].items[next[i]]))
                return false;
            turns.items[still_in++] = turns.items[turn];
        }
        turns.count = still_in;
    }
    return true;
}

/* A term's best pick so far. */
typedef struct standing {
    pick best;
    bool has_pick;
} standing;

/* In a tie, as between two classes that mirror each other, the class that the term marks wins. */
static void consider(standing *s, pick p)
{
    if (!s->has_pick || p.merit > s->best.merit ||
        (p.merit == s->best.merit && p.sign > s->best.sign))
        *s = (standing){p, true};
}

static bool take_best(task *t, standing *standings, size_t terms, size_t k, pick_array *shared)
{
    top_terms top = {0};
    if (!top_begin(t, &top, MIN(k, terms)))
        return false;
    for (uint32_t term = 0; term < terms; term++)
        if (standings[term].has_pick)
            top_offer(&top, (ranked){standings[term].best.merit, term});
    top_finish(&top);
    for (size_t i = 0; i < top.heap.count; i++)
        if (!array_push(t, shared, standings[top.heap.items[i].term].best))
            return false;
    release(standings);
    return true;
}

bool share_by_maximum(task *t, const counts *c, const pick_array *lists, size_t list_count,
                      size_t k, pick_array *shared)
{
    standing *standings;
    if (!NEW(t, standings, strings_count(&c->terms)))
        return false;
    for (size_t i = 0; i < list_count; i++)
        for (size_t j = 0; j < lists[i].count; j++)
            consider(&standings[lists[i].items[j].term], lists[i].items[j]);
    return take_best(t, standings, strings_count(&c->terms), k, shared);
}

static bool add_class(task *t, const selection_source *source, class_worker *w, uint32_t class,
                      double weight, standing *standings, double *means)
{
    selector *s = &w->selector;
    const method *m = &source->request->method;
    if (!open_class(t, source, w, class) || !selector_use_score(t, s, m->scorers.items))
        return false;
    s->any_sign = m->any_sign;
    for (size_t i = 0; i < s->groups.bands->term_count; i++) {
        uint32_t term = s->groups.bands->terms[i];
        double merit = term_merit(s, m->scorers.items, term);
        means[corpus_term(s, term)] += weight * merit;
        if (standings && selector_admits(s, &s->groups.groups.items[group_of(&s->groups, term)]))
            consider(&standings[corpus_term(s, term)],
                     pick_of(s, m, class, (choice){term, merit_of(m->scorers.items, merit)}));
    }
    return true;
}

/* `standings` may be NULL. */
static bool average(task *t, const selection_source *source, standing *standings, double **means)
{
    const counts *c = source->counts;
    const id_array *classes = &source->classes;
    if (!NEW(t, *means, strings_count(&c->terms)))
        return false;
    double all = 0;
    for (size_t i = 0; i < classes->count; i++)
        all += (double)c->classes[classes->items[i]].documents;
    class_worker w = {0};
    for (size_t i = 0; i < classes->count; i++) /* on one thread, so that the sums have one order */
        if (!report_progress(t, "selecting", i, classes->count) ||
            !add_class(t, source, &w, classes->items[i],
                       (double)c->classes[classes->items[i]].documents / all, standings, *means))
            return false;
    for (size_t term = 0; term < strings_count(&c->terms); term++)
        (*means)[term] = finite_ratio((*means)[term], 1);
    return true;
}

bool find_mean_merits(task *t, const selection_source *source, double **means)
{
    return average(t, source, NULL, means);
}

bool share_by_mean(task *t, const selection_source *source, pick_array *shared)
{
    const scorer *by = source->request->method.scorers.items;
    size_t terms = strings_count(&source->counts->terms);
    standing *standings;
    double *means;
    if (!NEW(t, standings, terms) || !average(t, source, standings, &means))
        return false;
    for (size_t term = 0; term < terms; term++) {
        pick *p = &standings[term].best;
        p->merit = means[term];
        p->score = merit_of(by, p->merit);
        if (!(by->score->traits & SCORE_LOWER_IS_BETTER))
            p->strength = fabs(p->score);
    }
    return take_best(t, standings, terms, source->request->k, shared);
}
