/* mean: and leximin: rank by several scores at once (Neu, section 6.4). Each score is negated if
 * lower is better, and shifted so that its best candidate has 1. An unbounded value, from a
 * division by 0, stays unbounded and sets no shift, which would leave all other terms equally far
 * below. */
#include "base/sort.h"
#include "score/formula.h"
#include "select/methods/families.h"

enum { MAX_MEMBERS = 64 };

/* A formula without brackets: a '+' after it could belong to the formula or to the ensemble. */
static bool is_bare_formula(slice name)
{
    slice kind;
    return slice_split(&name, ':', &kind) && slice_ends(kind, "formula") && name.data &&
           !slice_ends(name, ")");
}

bool parse_ensemble(task *t, slice argument, method *m)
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
        if (!(set < COUNT_OF(sets) ? parse_ensemble(t, slice_of(sets[set][1]), m)
                                   : method_add_score(t, name, m)))
            return false;
        if (m->scorers.count > MAX_MEMBERS)
            return fail_usage(t, "an ensemble has at most %d scores", MAX_MEMBERS);
    }
    return true;
}

/* A unit is what gets scored: a candidate; or, if all members are scores of the 2x2 table, one
 * candidate that stands for its whole group. */
typedef struct ensemble {
    size_t members, count;
    bool is_by_group;
    uint32_t *terms;         /* by unit */
    uint32_t *slot_of_group; /* 1 + its unit */
    double *values;          /* by unit, then member: how far the score is below the best */
} ensemble;

static bool list_units(task *t, const method *m, selector *s, ensemble *e)
{
    *e = (ensemble){.members = m->scorers.count, .is_by_group = true};
    for (size_t i = 0; i < e->members; i++)
        e->is_by_group &= m->scorers.items[i].score->of_table != NULL;
    if (!selector_list_candidates(t, s) || !NEW(t, e->terms, s->candidates.count) ||
        !NEW(t, e->slot_of_group, s->groups.groups.count))
        return false;
    for (size_t i = 0; i < s->candidates.count; i++) {
        uint32_t *slot = &e->slot_of_group[s->admitted.items[i].group];
        if (!e->is_by_group || !*slot) {
            e->terms[e->count] = s->candidates.items[i];
            *slot = (uint32_t)++e->count;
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

/* Keeps about 12 decimal places, or rounding errors in shifts and sums would break exact ties. */
static double to_12_places(double value)
{
    return fabs(value) < 1024 ? rint(value * 0x1p40) * 0x1p-40 : value;
}

static double mean_of(const double *values, size_t count)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    return to_12_places(finite_ratio(mean, 1));
}

/* Sorts by the units' values at `place`, and those that tie by their later values. */
static void sort_units(const ensemble *e, keyed *order, keyed *scratch, size_t count, size_t place)
{
    for (size_t i = 0; i < count; i++)
        order[i].key = key_of_real(e->values[order[i].value * e->members + place]);
    sort_keyed(order, scratch, count);
    for (size_t start = 0, end; start < count && place + 1 < e->members; start = end) {
        for (end = start + 1; end < count && order[end].key == order[start].key;)
            end++;
        if (end - start > 1)
            sort_units(e, order + start, scratch, end - start, place + 1);
    }
}

/* Sets each unit's merit to its dense rank, worst first, by its values in rising order. */
static bool rank_by_leximin(task *t, ensemble *e, double *merits)
{
    keyed *order;
    if (!NEW(t, order, 2 * e->count))
        return false;
    for (size_t i = 0; i < e->count; i++) {
        double *values = e->values + i * e->members;
        keyed sorted[2 * MAX_MEMBERS];
        for (size_t j = 0; j < e->members; j++)
            sorted[j] = (keyed){key_of_real(to_12_places(values[j])), j};
        sort_keyed(sorted, sorted + MAX_MEMBERS, e->members);
        for (size_t j = 0; j < e->members; j++)
            values[j] = real_of_key(sorted[j].key);
        order[i].value = i;
    }
    sort_units(e, order, order + e->count, e->count, 0);
    for (size_t i = 1; i < e->count; i++)
        merits[order[i].value] =
            merits[order[i - 1].value] +
            (memcmp(e->values + order[i].value * e->members,
                    e->values + order[i - 1].value * e->members, e->members * sizeof(double)) != 0);
    return true;
}

static size_t unit_of(const selector *s, const ensemble *e, uint32_t candidate)
{
    return e->is_by_group ? e->slot_of_group[s->admitted.items[candidate].group] - 1 : candidate;
}

bool choose_by_ensemble(task *t, const method *m, selector *s)
{
    ensemble e;
    double *merits;
    bool is_mean = m->family == family_named("mean");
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
    /* Candidates are ranked by their index, which breaks ties as their id would. */
    for (uint32_t i = 0; i < s->candidates.count; i++)
        top_offer(&s->top, (ranked){merits[unit_of(s, &e, i)], i});
    top_finish(&s->top);
    for (size_t i = 0; i < s->top.heap.count && !selector_is_done(s); i++) {
        ranked best = s->top.heap.items[i];
        double value = 1 + (is_mean ? best.merit : e.values[unit_of(s, &e, best.term) * e.members]);
        if (!selector_choose(t, s, s->candidates.items[best.term],
                             fabs(value) < 1024 ? round(value * 1e12) / 1e12 : value))
            return false;
    }
    return true;
}
