/* Neu's section 6.4: rank by several scores at once. Each is turned so that higher is better, and
 * shifted so that its best candidate has 1. An unbounded score, from a division by 0, stays so and
 * sets no shift: it would leave all the others equally far below. */
#include "base/wording.h"
#include "score/formula.h"
#include "select/method.h"

#include <stdlib.h>

enum { MOST_MEMBERS = 64 };

/* It is not clear whether a '+' after it is its own. */
static bool is_bare_formula(slice name)
{
    slice kind;
    return slice_split(&name, ':', &kind) && slice_ends(kind, "formula") && name.data &&
           !slice_ends(name, ")");
}

static bool parse_members(task *t, slice argument, method *m)
{
    static const char *const sets[][2] = {
        {"e1", "mu4+eta1"},
        {"e2", "mu4+eta2"},
        {"e3", "mu4+eta1+eta2-weighted"},
        {"e4", "mu9+mu11+mu12+mu16+mu17+mu24"},
        {"e5", "e4+abs-mu9+mu10+mu21+mu23+abs-mu24"},
    };
    for (slice name; split_outside_brackets(&argument, '+', &name);) {
        if (argument.data && is_bare_formula(slice_trim(name)))
            return fail_usage(t, "within an ensemble a formula stands in brackets, as in "
                                 "mean:formula:(x-y)+mu9");
        size_t set = 0;
        while (set < COUNT_OF(sets) && !slice_is(slice_trim(name), sets[set][0]))
            set++;
        if (!(set < COUNT_OF(sets) ? parse_members(t, slice_of(sets[set][1]), m)
                                   : method_add_score(t, name, m)))
            return false;
        if (m->scorers.count > MOST_MEMBERS)
            return fail_usage(t, "an ensemble has at most %d scores", MOST_MEMBERS);
    }
    return true;
}

/* One term of each table will do if the members need no more; its group then shares its values. */
typedef struct ensemble {
    size_t members, count;
    bool is_by_group;
    uint32_t *terms;
    uint32_t *place_of_group;
    double *values; /* by place, then member: how far the score is below the best */
} ensemble;

static bool list_units(task *t, const method *m, selector *s, ensemble *e)
{
    *e = (ensemble){.members = m->scorers.count, .is_by_group = true};
    for (size_t i = 0; i < e->members; i++)
        e->is_by_group &= m->scorers.items[i].score->of_table != NULL;
    if (!selector_list_candidates(t, s) || !NEW(t, e->terms, s->candidates.count) ||
        !NEW(t, e->place_of_group, s->groups.groups.count))
        return false;
    for (size_t i = 0; i < s->candidates.count; i++) {
        uint32_t *place = &e->place_of_group[group_of(&s->groups, s->candidates.items[i])];
        if (!e->is_by_group || !*place) {
            e->terms[e->count] = s->candidates.items[i];
            *place = (uint32_t)++e->count; /* from 1 */
        }
    }
    return NEW(t, e->values, e->count * e->members);
}

static bool score_member(task *t, selector *s, const scorer *by, ensemble *e, size_t member)
{
    if (!selector_use_score(t, s, by))
        return false;
    double best = -DBL_MAX;
    double *values = e->values + member;
    for (size_t i = 0; i < e->count; i++) {
        double merit = term_merit(s, by, e->terms[i]);
        if (by->score->traits & SCORE_LOGARITHM)
            merit = merit_of(by, exp(merit_of(by, merit)));
        values[i * e->members] = merit;
        best = merit < DBL_MAX ? fmax(best, merit) : best;
    }
    for (size_t i = 0; i < e->count; i++)
        if (fabs(values[i * e->members]) < DBL_MAX)
            values[i * e->members] = finite_ratio(values[i * e->members] - best, 1);
    return true;
}

/* Shifting and adding would part exact ties by a rounding error; so 12 places are kept. */
static double to_12_places(double value)
{
    return fabs(value) < 1024 ? rint(value * 0x1p40) * 0x1p-40 : value;
}

static int compare_reals(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double mean_of(const double *values, size_t count)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    return to_12_places(finite_ratio(mean, 1));
}

/* Leaves each unit's place in the order as its merit: a radix sort, from the last key to the first.
 */
static bool rank_by_leximin(task *t, ensemble *e, double *merits)
{
    keyed *order;
    if (!NEW(t, order, 2 * e->count))
        return false;
    for (size_t i = 0; i < e->count; i++) {
        double *values = e->values + i * e->members;
        for (size_t j = 0; j < e->members; j++)
            values[j] = to_12_places(values[j]) + 0.0;
        qsort(values, e->members, sizeof *values, compare_reals);
        order[i].value = i;
    }
    for (size_t j = e->members; j-- > 0;) {
        for (size_t i = 0; i < e->count; i++)
            order[i].key = key_of_real(e->values[order[i].value * e->members + j]);
        sort_keyed(order, order + e->count, e->count);
    }
    for (size_t i = 1; i < e->count; i++)
        merits[order[i].value] =
            merits[order[i - 1].value] +
            (memcmp(e->values + order[i].value * e->members,
                    e->values + order[i - 1].value * e->members, e->members * sizeof(double)) != 0);
    release(order);
    return true;
}

static size_t unit_of(const selector *s, const ensemble *e, uint32_t term)
{
    if (e->is_by_group)
        return e->place_of_group[group_of(&s->groups, term)] - 1;
    size_t low = 0;
    for (size_t size = e->count; size > 1; size -= size / 2)
        low += e->terms[low + size / 2] <= term ? size / 2 : 0;
    return low;
}

static bool choose_by_ensemble(task *t, const method *m, selector *s)
{
    ensemble e;
    double *merits;
    bool is_mean = m->family == &mean_family;
    if (!list_units(t, m, s, &e) || !NEW(t, merits, e.count) ||
        !top_begin(t, &s->top, MIN(s->k, s->candidates.count)))
        return false;
    for (size_t i = 0; i < e.members; i++)
        if (!score_member(t, s, &m->scorers.items[i], &e, i))
            return false;
    for (size_t i = 0; i < e.count && is_mean; i++)
        merits[i] = mean_of(e.values + i * e.members, e.members);
    if (!is_mean && !rank_by_leximin(t, &e, merits))
        return false;
    for (size_t i = 0; i < s->candidates.count; i++) {
        uint32_t term = s->candidates.items[i];
        top_offer(&s->top, (ranked){merits[e.is_by_group ? unit_of(s, &e, term) : i], term});
    }
    top_finish(&s->top);
    for (size_t i = 0; i < s->top.heap.count && !selector_is_done(s); i++) {
        ranked best = s->top.heap.items[i];
        double value = 1 + (is_mean ? best.merit : e.values[unit_of(s, &e, best.term) * e.members]);
        if (!selector_choose(t, s, best.term,
                             fabs(value) < 1024 ? round(value * 1e12) / 1e12 : value))
            return false;
    }
    release(e.terms);
    release(e.place_of_group);
    release(e.values);
    release(merits);
    return true;
}

const method_family mean_family = {
    "mean",
    parse_members,
    choose_by_ensemble,
    false,
    "the mean of the shifted scores",
    "mean:e2",
    "mean:A+B+... ranks by the mean of the scores; e1 to e5 are the dissertation's sets",
    "A compromise between scores on like scales; e2 is rate-difference less class noise."};

const method_family leximin_family = {
    "leximin",
    parse_members,
    choose_by_ensemble,
    false,
    "the worst of the shifted scores",
    "leximin:e4",
    "leximin:A+B+... ranks by a term's worst score, then its second worst",
    "Terms that no score objects to. Scores are shifted so that the best is 1, not rescaled."};
